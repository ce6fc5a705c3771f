package terrain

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

// pyramid is laid out as wgsl/gpuscene/terrain/whole.wgsl reads it.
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
	low, high       uint16 // over the builder's span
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
	cover(i, j int) cover
}

type levelSquares struct {
	pyramidLevel
	diagonals []nest
	depths    []depths
	covers    []cover
}

func (l levelSquares) cover(i, j int) cover {
	if !l.has(i, j) {
		return 0
	}
	return l.covers[l.index(i, j)]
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

// entryOf packs an edge of a kind, 0 for a diagonal and 1 for a side, that lies between two squares.
func entryOf(n nest, kind int, left, right depths) [2]uint32 {
	in8 := max(left[lookahead/2][kind], right[lookahead/2][kind])
	in64 := max(left[lookahead][kind], right[lookahead][kind])
	return [2]uint32{
		uint32(n.error) | in8.coarse(7)<<10 | in64.coarse(7)<<17 | n.steepest.coarse(8)<<24,
		uint32(n.low) | uint32(n.high)<<16,
	}
}
