package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
	"github.com/scarp3d/scarp/internal/vec"
)

// Raycast returns the first point, within `reach` metres, where a ray hits the top of the surface that [Terrain.HeightAt]
// describes. As in a picture, the ray passes through holes and through the ground from below. The reach may be infinite.
func (t *Terrain) Raycast(origin, direction vec.V3, reach float64) (point vec.V3, hit bool) {
	direction = direction.Unit()
	g := t.Grid.data()
	cells := g.Cells()
	columns, rows := float64(cells.Dx()), float64(cells.Dy())
	r := ray{
		origin:    [3]float64{origin.X/t.CellSize[0] + columns/2, origin.Z/t.CellSize[1] + rows/2, origin.Y},
		direction: [3]float64{direction.X / t.CellSize[0], direction.Z / t.CellSize[1], direction.Y},
	}
	from, end := r.clip(columnAxis, 0, columns, 0, reach)
	from, end = r.clip(rowAxis, 0, rows, from, end)
	if finite := origin.Len()+direction.Len() < math.Inf(1); !(from <= end && finite) {
		return point, false
	}

	// This walks the grid at two levels: past a whole block if the ray misses its range of heights, and otherwise cell by cell.
	var block heightfield.Block
	var floor, ceiling float64
	for at := g.NearestCell(r.at(columnAxis, from), r.at(rowAxis, from)); at.In(cells); {
		if !at.In(block.Cells) {
			block = g.BlockAt(at)
			floor, ceiling = t.heightBounds(block.Low, block.High)
		}
		to, next := r.exit(block.Cells, at)
		if near, far := r.clip(heightAxis, floor, ceiling, from, min(to, end)); near > far {
			r.above = r.at(heightAxis, from) > ceiling
		} else {
			c, ok := g.CellIn(&block, at)
			to, next = r.exit(rect.SquareAt(at, c.Level), at)
			if !ok {
				r.above = false
			} else if distance, hit := t.intersectCell(&r, &c, from, min(to, end)); hit {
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

// The axes of a ray.
const (
	columnAxis = iota
	rowAxis
	heightAxis // in metres
)

// ray is a ray in the grid's coordinates. Distances along it are in metres.
type ray struct {
	origin, direction [3]float64
	above             bool // it was above the ground at the last point that was tested
}

func (r *ray) at(axis int, distance float64) float64 {
	return r.origin[axis] + r.direction[axis]*distance
}

// clip narrows an interval of distances to where the ray is between two values on an axis. An empty result ends before it starts.
func (r *ray) clip(axis int, low, high, from, to float64) (float64, float64) {
	if r.direction[axis] == 0 {
		if r.origin[axis] < low || r.origin[axis] > high {
			return 1, -1
		}
		return from, to
	}
	a, b := (low-r.origin[axis])/r.direction[axis], (high-r.origin[axis])/r.direction[axis]
	return max(from, min(a, b)), min(to, max(a, b))
}

// exit returns the distance at which the ray leaves a rectangle of cells, and the cell that it enters.
// Despite rounding, that cell is never behind the current one, so a walk always ends.
func (r *ray) exit(cells image.Rectangle, current image.Point) (float64, image.Point) {
	first, last := [2]int{cells.Min.X, cells.Min.Y}, [2]int{cells.Max.X - 1, cells.Max.Y - 1}
	next := [2]int{current.X, current.Y}
	var exits [2]float64
	for axis := range exits {
		switch step := r.direction[axis]; {
		case step > 0:
			first[axis], exits[axis] = next[axis], (float64(last[axis]+1)-r.origin[axis])/step
		case step < 0:
			last[axis], exits[axis] = next[axis], (float64(first[axis])-r.origin[axis])/step
		default:
			exits[axis] = math.Inf(1)
		}
	}
	crossed, other := columnAxis, rowAxis
	if exits[rowAxis] < exits[columnAxis] {
		crossed, other = rowAxis, columnAxis
	}
	if r.direction[other] != 0 {
		next[other] = min(max(int(r.at(other, exits[crossed])), first[other]), last[other])
	}
	next[crossed] = first[crossed] - 1
	if r.direction[crossed] > 0 {
		next[crossed] = last[crossed] + 1
	}
	return exits[crossed], image.Pt(next[0], next[1])
}

// intersectCell returns the first distance in an interval at which the ray crosses a cell's surface from above.
func (t *Terrain) intersectCell(r *ray, c *heightfield.Cell, from, to float64) (distance float64, hit bool) {
	low, high := c.Stencil[0][0], c.Stencil[0][0]
	for _, row := range c.Stencil {
		low, high = min(low, row[0], row[1], row[2], row[3]), max(high, row[0], row[1], row[2], row[3])
	}
	floor, ceiling := t.heightBounds(low, high)
	near, far := r.clip(heightAxis, floor, ceiling, from, to)
	if near > far {
		wasAbove := r.above
		r.above = r.at(heightAxis, from) > ceiling
		return from, wasAbove && !r.above // it has hit the step between pages of two levels
	}
	clearance := func(d float64) float64 {
		return r.at(heightAxis, d) - t.heightIn(c, r.at(columnAxis, d), r.at(rowAxis, d))
	}
	// The clearance is a polynomial of degree 6. A dip that these steps miss is shallower than a hundredth of its curvature.
	const steps, bisections = 16, 50
	before := near
	for i := range steps + 1 {
		after := near + (far-near)*float64(i)/steps
		height := clearance(after)
		if height <= 0 && (r.above || (height == 0 && r.direction[heightAxis] < 0)) {
			for range bisections {
				if middle := (before + after) / 2; clearance(middle) > 0 {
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

// heightBounds returns heights that the surface stays strictly within, given the range of its samples.
// An empty range, which is all hole, gives bounds above any ray.
func (t *Terrain) heightBounds(low, high float32) (floor, ceiling float64) {
	if low > high {
		return math.MaxFloat32, math.MaxFloat32
	}
	a, b := t.metres(low), t.metres(high)
	margin := 0.5*math.Abs(b-a) + 1e-3 // for overshoot, and for samples that are extrapolated past borders and into holes
	return min(a, b) - margin, max(a, b) + margin
}
