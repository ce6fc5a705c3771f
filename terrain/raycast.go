package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/vec"
)

// Raycast returns the first point, within `reach` metres, where a ray comes down on the surface that [Terrain.HeightAt]
// describes. As in a picture, the ray passes through holes and through the ground from below. The reach may be infinite.
func (t *Terrain) Raycast(origin, direction vec.V3, reach float64) (point vec.V3, hit bool) {
	direction = direction.Unit()
	g := t.Grid
	r := ray{
		start: [3]float64{origin.X/t.CellSize[0] + float64(g.width-1)/2, origin.Z/t.CellSize[1] + float64(g.height-1)/2, origin.Y},
		way:   [3]float64{direction.X / t.CellSize[0], direction.Z / t.CellSize[1], direction.Y},
	}
	from, end := r.between(0, 0, float64(g.width-1), 0, reach)
	from, end = r.between(1, 0, float64(g.height-1), from, end)
	if all := origin.Len() + direction.Len(); !(from <= end && all < math.Inf(1)) {
		return point, false
	}

	var b block
	for at := g.cellAt(r.at(0, from), r.at(1, from)); at.In(image.Rect(0, 0, g.width-1, g.height-1)); {
		if !at.In(b.cells) {
			b = t.blockAt(at)
		}
		to, next := r.leaving(b.cells, at)
		if near, far := r.between(2, b.low, b.high, from, min(to, end)); near > far {
			r.above = r.at(2, from) > b.high
		} else {
			c, drawn := g.cell(b.page, at)
			to, next = r.leaving(squareAt(at, c.level), at)
			if !drawn {
				r.above = false
			} else if distance, hit := t.meet(&r, &c, from, min(to, end)); hit {
				return origin.Add(direction.Scale(distance)), true
			}
		}
		if to >= end {
			break
		}
		from, at = max(from, to), next
	}
	return point, false
}

// ray has three axes: columns, rows and metres of height. Distances along it are in metres.
type ray struct {
	start, way [3]float64
	above      bool // the ground, at the last point that was looked at
}

func (r *ray) at(axis int, distance float64) float64 { return r.start[axis] + r.way[axis]*distance }

// between narrows a stretch of the ray to where it is between two values on an axis. If nowhere, it ends before it starts.
func (r *ray) between(axis int, low, high, from, to float64) (float64, float64) {
	if r.way[axis] == 0 {
		if r.start[axis] < low || r.start[axis] > high {
			return 1, -1
		}
		return from, to
	}
	a, b := (low-r.start[axis])/r.way[axis], (high-r.start[axis])/r.way[axis]
	return max(from, min(a, b)), min(to, max(a, b))
}

// leaving returns where the ray leaves some cells, and the cell that it enters. That is never behind the one that it is at.
func (r *ray) leaving(cells image.Rectangle, at image.Point) (float64, image.Point) {
	first, last := [2]int{cells.Min.X, cells.Min.Y}, [2]int{cells.Max.X - 1, cells.Max.Y - 1}
	next := [2]int{at.X, at.Y}
	var exits [2]float64
	for axis := range exits {
		switch way := r.way[axis]; {
		case way > 0:
			first[axis], exits[axis] = next[axis], (float64(last[axis]+1)-r.start[axis])/way
		case way < 0:
			last[axis], exits[axis] = next[axis], (float64(first[axis])-r.start[axis])/way
		default:
			exits[axis] = math.Inf(1)
		}
	}
	out := 0
	if exits[1] < exits[0] {
		out = 1
	}
	if along := 1 - out; r.way[along] != 0 {
		next[along] = min(max(int(r.at(along, exits[out])), first[along]), last[along])
	}
	if next[out] = first[out] - 1; r.way[out] > 0 {
		next[out] = last[out] + 1
	}
	return exits[out], image.Pt(next[0], next[1])
}

// meet looks along a stretch of the ray for where it comes down on a cell.
func (t *Terrain) meet(r *ray, c *cell, from, to float64) (distance float64, hit bool) {
	low, high := c.stencil[0][0], c.stencil[0][0]
	for _, row := range c.stencil {
		low, high = min(low, row[0], row[1], row[2], row[3]), max(high, row[0], row[1], row[2], row[3])
	}
	floor, ceiling := t.boundsOf(low, high)
	near, far := r.between(2, floor, ceiling, from, to)
	if near > far {
		wasAbove := r.above
		r.above = r.at(2, from) > ceiling
		return from, wasAbove && !r.above // a step between two levels of pages
	}
	gap := func(d float64) float64 { return r.at(2, d) - t.heightIn(c, r.at(0, d), r.at(1, d)) }
	// The gap is a polynomial of degree 6, and a dip that falls between these steps is under a hundredth of its bend.
	const steps = 16
	before := near
	for i := range steps + 1 {
		after := near + (far-near)*float64(i)/steps
		height := gap(after)
		if height <= 0 && (r.above || (height == 0 && r.way[2] < 0)) {
			for range 50 {
				if middle := (before + after) / 2; gap(middle) > 0 {
					before = middle
				} else {
					after = middle
				}
			}
			return after, true
		}
		r.above, before = height > 0, after
	}
	return 0, false
}

// boundsOf returns heights that the surface stays strictly within, where its samples are within two values.
func (t *Terrain) boundsOf(low, high float32) (floor, ceiling float64) {
	a, b := t.metres(low), t.metres(high)
	margin := 0.5*math.Abs(b-a) + 1e-3 // overshoot, and the samples that are carried on past borders and into holes
	return min(a, b) - margin, max(a, b) + margin
}

// block is some cells that a ray can pass over in one step.
type block struct {
	cells     image.Rectangle
	page      *page
	low, high float64
}

// blockBits is the side of a block of a grid in memory, as a power of two.
const blockBits = 5

func (t *Terrain) blockAt(cell image.Point) (b block) {
	g := t.Grid
	if b.page = g.pageOver(cell); b.page != nil {
		b.cells = squareAt(cell, b.page.key.level()+pageBits-1) // its other quarters may have finer pages
		b.low, b.high = t.boundsOf(b.page.low, b.page.high)
		return b
	}
	blocks := coarsened(g.area(), blockBits)
	g.bounding.Do(func() {
		g.bounds = make([][2]float32, blocks.Dx()*blocks.Dy())
		g.bound(g.area())
	})
	b.cells = squareAt(cell, blockBits)
	if bounds := g.bounds[cell.Y>>blockBits*blocks.Dx()+cell.X>>blockBits]; bounds[0] <= bounds[1] {
		b.low, b.high = t.boundsOf(bounds[0], bounds[1])
	} else {
		b.low, b.high = math.MaxFloat32, math.MaxFloat32 // all hole
	}
	return b
}

// bound notes the least and the greatest sample that bears on each block near an area.
func (g *Grid) bound(area image.Rectangle) {
	const reach = 2 + shoreReach
	columns, blocks := coarsened(g.area(), blockBits).Dx(), coarsened(area.Inset(-reach).Intersect(g.area()), blockBits)
	eachRow(blocks, func(j int) {
		for i := blocks.Min.X; i < blocks.Max.X; i++ {
			low, high := g.samples.extremes(squareAt(image.Pt(i, j).Mul(1<<blockBits), blockBits).Inset(-reach))
			g.bounds[j*columns+i] = [2]float32{low, high}
		}
	})
}
