package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/terraingpu"
)

// The pyramid's lowest level has one entry for each cell: the errors of its three edges,
// and the three numbers from which the shader works out everything smaller.

// curve is the second word of a cell's entry, or the greatest of those of several cells.
type curve struct {
	bend, squareBend code // the second derivative in cell sizes: vertical, and square to the surface
	steepest         code
}

func (c curve) packed() uint32 {
	return uint32(c.bend) | uint32(c.squareBend)<<10 | uint32(c.steepest)<<20
}

// curveOver returns the greatest curve of the cells in a rectangle, both corners included.
func (b *builder) curveOver(from, to point) (c curve) {
	for z := max(from.z, 0); z <= min(to.z, b.rows-1); z++ {
		for x := max(from.x, 0); x <= min(to.x, b.columns-1); x++ {
			word := b.entries[z*(b.columns+1)+x][1]
			c = curve{max(c.bend, code(word&largestCode)), max(c.squareBend, code(word>>10&largestCode)), max(c.steepest, code(word>>20))}
		}
	}
	return c
}

// errorWithin is the error of an edge shorter than a cell, as cell_error in wgsl/gpuscene/terrain/whole.wgsl has it.
func (b *builder) errorWithin(c curve, lengthSquared float32) float32 {
	if b.metric == terraingpu.EdgeLength {
		slope := decoded[c.steepest]
		return sqrt(lengthSquared * (1 + slope*slope))
	}
	return decoded[c.squareBend] * lengthSquared / 8
}

// holeBit marks a cell that is cut out, in the first word of its entry.
const holeBit = 1 << 30

// buildCells fills the lowest level around some samples, and returns the entries that it wrote.
func (b *builder) buildCells(samples image.Rectangle) image.Rectangle {
	stride := b.columns + 1
	// A sample shapes the cells within two of it. Those bear on the sides within one more, and these on their diagonals.
	written := samples.Inset(-4).Intersect(cornersOf(b.cells()))
	shaped := written.Inset(-1).Intersect(b.cells())
	middles, facings := newSlab(shaped), newSlab(shaped)
	eachRow(shaped, func(j int) {
		for i := shaped.Min.X; i < shaped.Max.X; i++ {
			s := b.shapeOf(i, j)
			if b.metric == terraingpu.Vertical {
				s.facing = 1
			}
			bend, at := s.bend/b.size(), middles.index(i, j)
			b.entries[j*stride+i][1] = curve{encode(bend), encode(bend * s.facing), encode(s.steepest)}.packed()
			middles.values[at], facings.values[at] = b.at(i, j)+s.middle, s.facing
		}
	})

	// A side leads to diagonals of half a cell, whose squared length is a half.
	eachRow(written, func(j int) {
		for i := written.Min.X; i < written.Max.X; i++ {
			for k, step := range [2]point{{1, 0}, {0, 1}} {
				if i+step.x > b.columns || j+step.z > b.rows {
					continue
				}
				around := b.curveOver(point{i - 1, j - 1}, point{i + step.x, j + step.z})
				facing := max(facings.values[facings.index(min(i, b.columns-1), min(j, b.rows-1))],
					facings.values[facings.index(max(i-step.z, 0), max(j-step.x, 0))])
				own := b.cellEdgeError(point{i, j}, point{i + step.x, j + step.z}, b.sideMiddle(point{i, j}, step), facing)
				b.sides[j*stride+i][k] = max(own, encode(b.errorWithin(around, 0.5)).outranking())
			}
		}
	})

	eachRow(written, func(j int) {
		for i := written.Min.X; i < written.Max.X; i++ {
			at, sides := j*stride+i, b.sides
			word := uint32(sides[at][0])<<10 | uint32(sides[at][1])<<20
			if i < b.columns && j < b.rows {
				flip, middle := (i+j)&1, middles.values[middles.index(i, j)]
				own := max(b.cellEdgeError(point{i + flip, j}, point{i + 1 - flip, j + 1}, middle, facings.values[facings.index(i, j)]),
					max(sides[at][0], sides[at][1], sides[at+stride][0], sides[at+1][1]).outranking())
				b.diagonals[at] = b.cellNest(own, middle, b.curveOver(point{i - 1, j - 1}, point{i + 1, j + 1}))
				if word |= uint32(own); b.grid.holes && b.grid.samples.cutsOut(i, j) {
					word |= holeBit
				}
			}
			b.entries[at][0] = word
		}
	})
	return written
}

// sideMiddle returns the height halfway between a sample and the next.
func (b *builder) sideMiddle(from, step point) float32 {
	var row [4]float32
	for k := range row {
		row[k] = b.at(from.x+(k-1)*step.x, from.z+(k-1)*step.z) - b.at(from.x, from.z)
	}
	if b.interpolation == Bilinear {
		return b.at(from.x, from.z) + row[2]/2
	}
	return b.at(from.x, from.z) + dot(row, halfway)
}

// cellEdgeError measures a cell's side or diagonal, given the height at its middle.
func (b *builder) cellEdgeError(start, end point, middle, facing float32) code {
	if b.metric == terraingpu.EdgeLength {
		return encode(b.length(start, end) / b.size())
	}
	return encode(abs((b.at(start.x, start.z)+b.at(end.x, end.z))/2-middle) * facing / b.size())
}

// cellNest gives a cell's diagonal the span of heights that cell_edge in wgsl/gpuscene/terrain/whole.wgsl gives it.
func (b *builder) cellNest(own code, middle float32, around curve) nest {
	const radius = 1.5 // cells, within which lie the middles of all the edges that a diagonal leads to
	spread := radius * (1.5*decoded[around.steepest] + 2*decoded[around.bend]) * b.size()
	step := func(height float32) float64 { return min(max(float64((height-b.low)/(b.high-b.low)), 0), 1) * 0xffff }
	return nest{own, around.steepest, uint16(step(middle - spread)), uint16(math.Ceil(step(middle + spread)))}
}

// cellSquares works out the lowest level's squares on demand, as they would take twice the pyramid's memory.
type cellSquares struct{ *builder }

func (c cellSquares) cover(i, j int) cover {
	switch {
	case !c.levels[0].has(i, j):
		return 0
	case c.entries[j*(c.columns+1)+i][0]&holeBit != 0:
		return holed
	}
	return solid
}

func (c cellSquares) diagonal(i, j int) nest {
	if !c.levels[0].has(i, j) {
		return emptyNest
	}
	return c.diagonals[j*(c.columns+1)+i]
}

func (c cellSquares) below(i, j int) (errors depths) {
	if !c.levels[0].has(i, j) {
		return errors
	}
	entry := c.entries[j*(c.columns+1)+i]
	errors[0] = [2]code{code(entry[0] & largestCode), code(max(entry[0]>>10&largestCode, entry[0]>>20&largestCode))}
	// Each level down halves a length, and quarters an error.
	fall := code(2 * stepsPerOctave)
	if c.metric == terraingpu.EdgeLength {
		fall = stepsPerOctave
	}
	halfDiagonal := encode(c.errorWithin(c.curveOver(point{i, j}, point{i, j}), 0.5))
	for depth := 1; depth < len(errors) && halfDiagonal > fall; depth++ {
		errors[depth] = [2]code{halfDiagonal, halfDiagonal - fall/2}
		halfDiagonal -= fall
	}
	return errors
}
