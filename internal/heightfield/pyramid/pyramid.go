package pyramid

import "github.com/scarp3d/scarp/internal/heightfield"

// The edges that a square owns, in the order of their entries.
const (
	diagonal = iota
	north
	west
	EdgesPerSquare
)

// MaxLevels is the number of levels of a grid with limits.Side samples along a side.
const MaxLevels = 21

// Pyramid is the nested errors of a grid in memory. With what it keeps for [Pyramid.Update], it takes about 50 bytes a sample.
type Pyramid struct {
	*Surface
	// Entries holds all levels, each in rows. Level 0 has one entry for each cell, which cells.go describes.
	// The others have one for each edge of each square, which packEntry describes.
	Entries [][2]uint32
	Levels  []Level

	params    Params
	grid      *heightfield.Grid
	low, high float32 // the range, in metres, that heights in entries are quantised to

	cellSides     [][2]code      // the errors of each cell's north and west sides
	cellDiagonals []edgeBounds   // of each cell
	upper         []levelSquares // from level 1 on
}

// Level is where a level lies in [Pyramid.Entries]. It has one more column and row than it has squares,
// for the edges on the east and south borders.
type Level struct {
	First         int // the index of its first entry
	Columns, Rows int // of squares
}

func (l Level) contains(i, j int) bool { return i >= 0 && j >= 0 && i < l.Columns && j < l.Rows }

func (l Level) index(i, j int) int { return j*(l.Columns+1) + i }

// edgeBounds is the nested bounds of an edge and all its descendants.
type edgeBounds struct {
	error, maxSlope code
	low, high       uint16 // unorm, within the pyramid's range of heights
}

var emptyBounds = edgeBounds{low: 0xffff}

func (b *edgeBounds) includeChild(child edgeBounds) {
	b.error, b.maxSlope = max(b.error, child.error.parentMin()), max(b.maxSlope, child.maxSlope)
	b.low, b.high = min(b.low, child.low), max(b.high, child.high)
}

// lookahead is the number of levels below an edge whose errors it records. The tessellator asks for the error of an edge that is whole,
// in 8 segments (3 levels down) and in 64 (6 levels down).
const lookahead = 6

// errorsByDepth holds the largest error of a diagonal, and of a side, at each depth within a square.
type errorsByDepth [lookahead + 1][2]code

func (e *errorsByDepth) includeChild(child errorsByDepth) {
	for depth, errors := range child[:lookahead] {
		e[depth+1] = [2]code{max(e[depth+1][0], errors[0]), max(e[depth+1][1], errors[1])}
	}
}

// squares is what the next coarser level is built from. A square outside the grid adds nothing.
type squares interface {
	diagonalAt(i, j int) edgeBounds
	errorsAt(i, j int) errorsByDepth
	coverageAt(i, j int) coverage
}

// levelSquares stores the squares of a level above 0.
type levelSquares struct {
	Level
	diagonals []edgeBounds
	errors    []errorsByDepth
	coverage  []coverage
}

func (l levelSquares) diagonalAt(i, j int) edgeBounds {
	if !l.contains(i, j) {
		return emptyBounds
	}
	return l.diagonals[l.index(i, j)]
}

func (l levelSquares) errorsAt(i, j int) errorsByDepth {
	if !l.contains(i, j) {
		return errorsByDepth{}
	}
	return l.errors[l.index(i, j)]
}

func (l levelSquares) coverageAt(i, j int) coverage {
	if !l.contains(i, j) {
		return 0
	}
	return l.coverage[l.index(i, j)]
}

// packEntry packs an edge that lies between two squares. Its kind is 0 for a diagonal and 1 for a side. From the lowest bit up:
//
//	word 0: the error (10 bits), the errors in 8 and in 64 segments (7 bits each), the maximum slope (8 bits)
//	word 1: the lowest and the highest ground (16 bits each)
func packEntry(b edgeBounds, kind int, left, right errorsByDepth) [2]uint32 {
	in8 := max(left[lookahead/2][kind], right[lookahead/2][kind])
	in64 := max(left[lookahead][kind], right[lookahead][kind])
	return [2]uint32{
		uint32(b.error) | in8.topBits(7)<<10 | in64.topBits(7)<<17 | b.maxSlope.topBits(8)<<24,
		uint32(b.low) | uint32(b.high)<<16,
	}
}
