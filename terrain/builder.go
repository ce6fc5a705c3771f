package terrain

import (
	"image"
	"math/bits"

	"github.com/scarp3d/scarp/internal/terraingpu"
)

// builder makes the pyramid of a grid in memory, and mends it after an edit.
type builder struct {
	*field
	pyramid
	grid      *Grid
	metric    terraingpu.Metric
	low, high float32 // the span of heights that a nest can hold

	sides     [][2]code // of each cell, north and west
	diagonals []nest    // of each cell
	upper     []levelSquares
}

// rootLevel is the level whose one square holds all of a terrain's cells.
func rootLevel(columns, rows int) int { return bits.Len(uint(max(columns, rows, 2) - 1)) }

func newBuilder(s *shape, g *Grid, span [2]float32) *builder {
	f := newField(s, 0, image.Pt(g.width-1, g.height-1), tableSize((g.width+2)*(g.height+2)))
	b := &builder{field: f, grid: g, metric: s.metric, low: span[0], high: span[1]}
	total := 0
	for level := range rootLevel(f.columns, f.rows) + 1 {
		l := pyramidLevel{total, (f.columns-1)>>level + 1, (f.rows-1)>>level + 1}
		count := (l.columns + 1) * (l.rows + 1)
		if b.levels = append(b.levels, l); level == 0 {
			b.sides, b.diagonals = make([][2]code, count), make([]nest, count)
			total += count // a cell fits in one entry
		} else {
			b.upper = append(b.upper, levelSquares{l, make([]nest, count), make([]depths, count), make([]cover, count)})
			total += count * edgesPerSquare
		}
	}
	b.entries = make([][2]uint32, total, tableSize(total))
	return b
}

// change is an area of the field whose heights have moved, each by at most so many metres.
type change struct {
	area  image.Rectangle
	moved float32
}

// reload takes in an area of the grid that has been edited.
func (b *builder) reload(s *shape, area image.Rectangle) change {
	before := b.slab().cut(area.Inset(-shoreReach - 2).Intersect(b.slab().area))
	c := change{area: b.load(s, b.grid, area)}
	for p := range pointsOf(c.area) {
		c.moved = max(c.moved, abs(b.at(p.X, p.Y)-before.at(p.X, p.Y)))
	}
	return c
}

// build brings the pyramid in line with a change, and returns the squares of each level whose entries it wrote.
func (b *builder) build(c change) []image.Rectangle {
	written := []image.Rectangle{b.buildCells(c.area)}
	var finer squares = cellSquares{b}
	for i, own := range b.upper {
		area := coarsened(written[i], 1).Inset(-1).Intersect(image.Rect(0, 0, own.columns, own.rows))
		b.buildLevel(i+1, area, finer, c)
		written, finer = append(written, cornersOf(area)), own
	}
	return written
}

// buildLevel fills the entries of all the edges of some squares, from the squares of the level below.
func (b *builder) buildLevel(level int, area image.Rectangle, finer squares, c change) {
	own, side, corners := b.upper[level-1], 1<<level, cornersOf(area)
	entriesAt := func(i, j int) [][2]uint32 { return b.entries[own.first+own.index(i, j)*edgesPerSquare:] }
	sides := make([][2]nest, corners.Dx()*corners.Dy())
	sidesAt := func(i, j int) *[2]nest { return &sides[(j-area.Min.Y)*corners.Dx()+i-area.Min.X] }

	if b.grid.holes {
		for p := range pointsOf(area) {
			i, j := 2*p.X, 2*p.Y
			own.covers[own.index(p.X, p.Y)] = finer.cover(i, j) | finer.cover(i+1, j) | finer.cover(i, j+1) | finer.cover(i+1, j+1)
		}
	}

	// A side leads to the diagonals of the four finer squares around its middle.
	eachRow(corners, func(j int) {
		for i := corners.Min.X; i < corners.Max.X; i++ {
			for k, step := range [2]point{{1, 0}, {0, 1}} {
				n := emptyNest
				for q := range 4 {
					n.include(finer.diagonal(2*i+step.x-q&1, 2*j+step.z-q>>1))
				}
				middle := point{i*side + step.x*side/2, j*side + step.z*side/2}
				n.error = max(n.error, b.errorAfter(c, point{i * side, j * side}, middle, entriesAt(i, j)[north+k], n),
					own.cover(i, j).outlineError(side), own.cover(i-step.z, j-step.x).outlineError(side))
				sidesAt(i, j)[k] = n
			}
		}
	})

	// A diagonal leads to the four sides of its square. Diagonals alternate like a chessboard.
	eachRow(area, func(j int) {
		for i := area.Min.X; i < area.Max.X; i++ {
			n, below := emptyNest, depths{}
			for q, edge := range [4]nest{sidesAt(i, j)[0], sidesAt(i, j)[1], sidesAt(i, j+1)[0], sidesAt(i+1, j)[1]} {
				n.include(edge)
				below[0][1] = max(below[0][1], edge.error)
				below.include(finer.below(2*i+q&1, 2*j+q>>1))
			}
			start := point{(i + (i+j)&1) * side, j * side}
			n.error = max(n.error, b.errorAfter(c, start, point{i*side + side/2, j*side + side/2}, entriesAt(i, j)[diagonal], n))
			below[0][0] = n.error
			own.diagonals[own.index(i, j)], own.depths[own.index(i, j)] = n, below
		}
	})

	eachRow(corners, func(j int) {
		for i := corners.Min.X; i < corners.Max.X; i++ {
			here, entries := own.below(i, j), entriesAt(i, j)
			entries[diagonal] = entryOf(own.diagonals[own.index(i, j)], 0, here, here)
			entries[north] = entryOf(sidesAt(i, j)[0], 1, here, own.below(i, j-1))
			entries[west] = entryOf(sidesAt(i, j)[1], 1, here, own.below(i-1, j))
		}
	})
}

// errorAfter gives the error of the edge with this end and middle, whose diamond is a square around the middle.
// An edge much larger than the change would take too long to measure again. It gets a bound,
// from its old entry or from the edges that it leads to.
func (b *builder) errorAfter(c change, start, middle point, entry [2]uint32, finer nest) code {
	x, z := middle.x-start.x, middle.z-start.z
	end := point{middle.x + x, middle.z + z}
	if b.metric == terraingpu.EdgeLength {
		return encode(b.length(start, end) / b.size())
	}
	radius := max(x, -x, z, -z)
	if radius <= max(16, min(c.area.Dx(), c.area.Dy())) || b.cells().In(c.area) {
		left, right := point{middle.x - z, middle.z + x}, point{middle.x + z, middle.z - x}
		return encode(max(b.departure(start, end, left, b.metric), b.departure(start, end, right, b.metric)) / b.size())
	}
	old, diamond := code(entry[0]&largestCode), image.Rect(middle.x-radius, middle.z-radius, middle.x+radius, middle.z+radius)
	if !cornersOf(diamond).Overlaps(c.area) {
		return old
	}
	bound := decoded[old] + 2*c.moved/b.size()
	if diamond.In(b.cells()) {
		sag := abs((b.at(start.x, start.z)+b.at(end.x, end.z))/2 - b.at(middle.x, middle.z))
		bound = min(bound, decoded[finer.error]+sag/b.size())
	}
	return encode(bound)
}
