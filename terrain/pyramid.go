package terrain

import (
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
)

// The terrain is one square of 2^n cells, halved again and again through the middle of each right triangle's
// hypotenuse. Every square of side 2^level thus has three edges that can be bisected: a diagonal,
// and its north and west sides. The two triangles that share an edge are its diamond.
//
// The pyramid has an entry for each edge: its error, and the lowest, highest and steepest ground.
// An entry takes in those of all the edges that its bisection leads to, so an edge is always
// bisected before any that depend on it, from wherever it is seen (Lindstrom and Pascucci 2002).
// Below one cell the surface is a polynomial, and a cell's curvature gives the error.
const (
	diagonal = iota
	north
	west
	edgesPerSquare
)

// maxLevels covers MaxSide.
const maxLevels = 21

// Metric is what a terrain's pyramid calls an edge's error.
type Metric int

// Metrics.
const (
	Distance   Metric = iota // to the surface, at the percentile that tess.ModeError promises
	EdgeLength               // for tess.ModeEdge
	Vertical                 // the greatest difference in height, for a tolerance
)

// pyramid is laid out as wgsl/terrain/pyramid.wgsl reads it.
type pyramid struct {
	entries [][2]uint32
	levels  []pyramidLevel
}

// pyramidLevel has one more column and row than it has squares, for the edges on the far sides.
type pyramidLevel struct{ first, columns, rows int }

func (l pyramidLevel) has(i, j int) bool { return i >= 0 && j >= 0 && i < l.columns && j < l.rows }

func (l pyramidLevel) index(i, j int) int { return j*(l.columns+1) + i }

// nest is what an edge hands up to the edges that it depends on.
type nest struct {
	error, steepest code
	low, high       uint16 // over the field's span
}

var emptyNest = nest{low: 0xffff}

func (n *nest) include(child nest) {
	n.error, n.steepest = max(n.error, child.error.outranking()), max(n.steepest, child.steepest)
	n.low, n.high = min(n.low, child.low), max(n.high, child.high)
}

// lookahead is how many levels down the pyramid looks: 2^6 segments.
const lookahead = 6

// depths holds the greatest error of a diagonal, and of a side, so many levels down within a square.
type depths [lookahead + 1][2]code

func (d *depths) include(child depths) {
	for depth, errors := range child[:lookahead] {
		d[depth+1] = [2]code{max(d[depth+1][0], errors[0]), max(d[depth+1][1], errors[1])}
	}
}

// squares is what a level hands up to the next. A square that is off the terrain adds nothing.
type squares interface {
	diagonal(i, j int) nest
	below(i, j int) depths
}

type levelSquares struct {
	pyramidLevel
	diagonals []nest
	depths    []depths
}

func (l levelSquares) diagonal(i, j int) nest {
	if !l.has(i, j) {
		return emptyNest
	}
	return l.diagonals[l.index(i, j)]
}

func (l levelSquares) below(i, j int) depths {
	if !l.has(i, j) {
		return depths{}
	}
	return l.depths[l.index(i, j)]
}

type builder struct {
	*field
	pyramid
	metric Metric
}

func buildPyramid(f *field, m Metric) pyramid {
	b := &builder{field: f, metric: m}
	total := 0
	for level := range bits.Len(uint(max(f.columns, f.rows, 2)-1)) + 1 {
		l := pyramidLevel{total, (f.columns-1)>>level + 1, (f.rows-1)>>level + 1}
		b.levels = append(b.levels, l)
		total += (l.columns + 1) * (l.rows + 1) * min(1+2*level, edgesPerSquare) // a cell fits in one entry
	}
	b.entries = make([][2]uint32, total, tableSize(total))

	finer := b.buildCells()
	for level := 1; level < len(b.levels); level++ {
		finer = b.buildLevel(level, finer)
	}
	return b.pyramid
}

// buildLevel fills a level's entries from the squares of the level below, and returns its own squares.
func (b *builder) buildLevel(level int, finer squares) squares {
	l, side := b.levels[level], 1<<level
	count := (l.columns + 1) * (l.rows + 1)
	own, sides := levelSquares{l, make([]nest, count), make([]depths, count)}, make([][2]nest, count)

	// A side leads to the diagonals of the four finer squares around its middle.
	parallel.For(l.rows+1, func(j int) {
		for i := range l.columns + 1 {
			for k, step := range [2]point{{1, 0}, {0, 1}} {
				n := emptyNest
				for q := range 4 {
					n.include(finer.diagonal(2*i+step.x-q&1, 2*j+step.z-q>>1))
				}
				middle := point{i*side + step.x*side/2, j*side + step.z*side/2}
				n.error = max(n.error, b.errorOf(point{i * side, j * side}, middle))
				sides[l.index(i, j)][k] = n
			}
		}
	})

	// A diagonal leads to the four sides of its square. Diagonals alternate like a chessboard.
	parallel.For(l.rows, func(j int) {
		for i := range l.columns {
			at := l.index(i, j)
			n, below := emptyNest, &own.depths[at]
			for q, edge := range [4]nest{sides[at][0], sides[at][1], sides[l.index(i, j+1)][0], sides[at+1][1]} {
				n.include(edge)
				below[0][1] = max(below[0][1], edge.error)
				below.include(finer.below(2*i+q&1, 2*j+q>>1))
			}
			start := point{(i + (i+j)&1) * side, j * side}
			n.error = max(n.error, b.errorOf(start, point{i*side + side/2, j*side + side/2}))
			own.diagonals[at], below[0][0] = n, n.error
		}
	})

	parallel.For(l.rows+1, func(j int) {
		for i := range l.columns + 1 {
			at, here := l.index(i, j), own.below(i, j)
			entries := b.entries[l.first+at*edgesPerSquare:]
			entries[diagonal] = entryOf(own.diagonals[at], 0, here, here)
			entries[north] = entryOf(sides[at][0], 1, here, own.below(i, j-1))
			entries[west] = entryOf(sides[at][1], 1, here, own.below(i-1, j))
		}
	})
	return own
}

// errorOf measures the edge with this end and middle. Its diamond is a square around the middle.
func (b *builder) errorOf(start, middle point) code {
	x, z := middle.x-start.x, middle.z-start.z
	end := point{middle.x + x, middle.z + z}
	if b.metric == EdgeLength {
		return encode(b.length(start, end) / b.size())
	}
	left, right := point{middle.x - z, middle.z + x}, point{middle.x + z, middle.z - x}
	return encode(max(b.departure(start, end, left, b.metric), b.departure(start, end, right, b.metric)) / b.size())
}

// entryOf packs an edge of a kind, 0 for a diagonal and 1 for a side, that lies between two squares.
func entryOf(n nest, kind int, left, right depths) [2]uint32 {
	in8 := max(left[lookahead/2][kind], right[lookahead/2][kind])
	in64 := max(left[lookahead][kind], right[lookahead][kind])
	return [2]uint32{
		uint32(n.error) | in8.coarse(7)<<10 | in64.coarse(7)<<17 | n.steepest.coarse(8)<<24,
		uint32(n.low) | uint32(n.high)<<16,
	}
}
