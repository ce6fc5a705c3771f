package pyramid

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Level 0 of a pyramid has one entry for each cell. From the lowest bit up:
//
//	word 0: the errors of the diagonal, the north side and the west side (10 bits each), and whether the cell is a hole
//	word 1: a cellCurvature, from which the shader computes the errors of all shorter edges

// HoleBit is the number of the bit that marks a hole, in the first word of a cell's entry.
const HoleBit = 3 * codeBits

// cellCurvature is the maximum curvature and slope of one cell, or of several.
type cellCurvature struct {
	vertical, alongNormal code // the second derivative, in cell sizes
	maxSlope              code
}

func (c cellCurvature) packed() uint32 {
	return uint32(c.vertical) | uint32(c.alongNormal)<<10 | uint32(c.maxSlope)<<20
}

// maxCurvature returns the maximum over the cells in a rectangle, both corners included.
func (p *Pyramid) maxCurvature(from, to point) cellCurvature {
	var vertical, alongNormal, maxSlope uint64 // each in its place in the word
	first, last, lastRow := max(from.x, 0), min(to.x, p.Columns-1), min(to.z, p.Rows-1)
	for z := max(from.z, 0); z <= lastRow && first <= last; z++ {
		row := p.Entries[z*(p.Columns+1):][first : last+1]
		for i := range row {
			word := uint64(row[i][1])
			vertical, alongNormal, maxSlope = max(vertical, word&MaxCode), max(alongNormal, word&(MaxCode<<10)), max(maxSlope, word)
		}
	}
	return cellCurvature{code(vertical), code(alongNormal >> 10), code(maxSlope >> 20)}
}

// halfDiagonalError returns the error of half a cell's diagonal, which is the longest edge that has no entry.
// It must agree with sub_cell_error in wgsl/gpuscene/terrain/whole.wgsl.
func (p *Pyramid) halfDiagonalError(c cellCurvature) code {
	const lengthSquared = 0.5
	if p.params.Metric == EdgeLength {
		slope := decoded[c.maxSlope]
		return encode(sqrt(lengthSquared * (1 + slope*slope)))
	}
	return encode(decoded[c.alongNormal] * lengthSquared / 8) // the sag of a parabola
}

// buildCells fills level 0 around some samples, and returns the entries that it wrote.
func (p *Pyramid) buildCells(samples image.Rectangle) image.Rectangle {
	stride := p.Columns + 1
	// A sample shapes the cells within 2 of it. Those cells affect the sides within 1 more, and the sides affect diagonals within 1 more.
	written := samples.Inset(-4).Intersect(rect.Corners(p.Cells()))
	measured := written.Inset(-1).Intersect(p.Cells())
	middles, cosines := heightfield.NewTile(measured), heightfield.NewTile(measured)
	rect.ForRows(measured, func(j int) {
		for i := measured.Min.X; i < measured.Max.X; i++ {
			s := p.measureCell(i, j)
			if p.params.Metric == Vertical {
				s.maxCosine = 1
			}
			curvature, at := s.curvature/p.unit(), middles.Index(i, j)
			p.Entries[j*stride+i][1] = cellCurvature{encode(curvature), encode(curvature * s.maxCosine), encode(s.maxSlope)}.packed()
			middles.Values[at], cosines.Values[at] = p.At(i, j)+s.middle, s.maxCosine
		}
	})

	// The children of a side are half diagonals.
	rect.ForRows(written, func(j int) {
		for i := written.Min.X; i < written.Max.X; i++ {
			for k, step := range [2]point{{1, 0}, {0, 1}} {
				if i+step.x > p.Columns || j+step.z > p.Rows {
					continue
				}
				around := p.maxCurvature(point{i - 1, j - 1}, point{i + step.x, j + step.z})
				cosine := greater(cosines.Values[cosines.Index(min(i, p.Columns-1), min(j, p.Rows-1))],
					cosines.Values[cosines.Index(max(i-step.z, 0), max(j-step.x, 0))])
				own := p.cellEdgeError(point{i, j}, point{i + step.x, j + step.z}, p.sideMiddle(point{i, j}, step), cosine)
				p.cellSides[j*stride+i][k] = max(own, p.halfDiagonalError(around).parentMin())
			}
		}
	})

	// The children of a diagonal are the four sides of its cell. Diagonals alternate like the colours of a chessboard.
	mayHaveHoles, gridSamples := p.grid.MayHaveHoles(), p.grid.Samples()
	rect.ForRows(written, func(j int) {
		for i := written.Min.X; i < written.Max.X; i++ {
			at, sides := j*stride+i, p.cellSides
			word := uint32(sides[at][0])<<10 | uint32(sides[at][1])<<20
			if i < p.Columns && j < p.Rows {
				flip, middle := (i+j)&1, middles.Values[middles.Index(i, j)]
				own := max(p.cellEdgeError(point{i + flip, j}, point{i + 1 - flip, j + 1}, middle, cosines.Values[cosines.Index(i, j)]),
					max(sides[at][0], sides[at][1], sides[at+stride][0], sides[at+1][1]).parentMin())
				p.cellDiagonals[at] = p.cellDiagonalBounds(own, middle, p.maxCurvature(point{i - 1, j - 1}, point{i + 1, j + 1}))
				word |= uint32(own)
				if mayHaveHoles && gridSamples.IsHole(i, j) {
					word |= 1 << HoleBit
				}
			}
			p.Entries[at][0] = word
		}
	})
	return written
}

// sideMiddle returns the height halfway between a sample and the one a step away.
func (p *Pyramid) sideMiddle(from, step point) float32 {
	var row [4]float32
	for k := range row {
		row[k] = p.At(from.x+(k-1)*step.x, from.z+(k-1)*step.z) - p.At(from.x, from.z)
	}
	if p.interpolation == heightfield.Bilinear {
		return p.At(from.x, from.z) + row[2]/2
	}
	return p.At(from.x, from.z) + dot(row, halfway)
}

// cellEdgeError measures a cell's side or diagonal, given the surface's height at its middle and the cosine of its slope.
func (p *Pyramid) cellEdgeError(start, end point, middle, cosine float32) code {
	if p.params.Metric == EdgeLength {
		return encode(p.distance(start, end) / p.unit())
	}
	return encode(abs((p.At(start.x, start.z)+p.At(end.x, end.z))/2-middle) * cosine / p.unit())
}

// cellDiagonalBounds gives a cell's diagonal the range of heights that cell_edge_bounds in wgsl/gpuscene/terrain/whole.wgsl computes for it,
// so that the coarser levels contain that range.
func (p *Pyramid) cellDiagonalBounds(own code, middle float32, around cellCurvature) edgeBounds {
	const radius = 1.5 // cells, within which lie the middles of all of a diagonal's descendants
	spread := radius * (SlopeMargin*decoded[around.maxSlope] + CurvatureMargin*decoded[around.vertical]) * p.unit()
	unorm := func(height float32) float64 {
		return float64(lesser(greater((height-p.low)/(p.high-p.low), 0), 1)) * 0xffff
	}
	return edgeBounds{own, around.maxSlope, uint16(unorm(middle - spread)), uint16(math.Ceil(unorm(middle + spread)))}
}

// cellSquares computes the squares of level 0 on demand. Stored, they would take twice the memory of the entries.
type cellSquares struct{ *Pyramid }

func (c cellSquares) coverageAt(i, j int) coverage {
	switch {
	case !c.Levels[0].contains(i, j):
		return 0
	case c.Entries[j*(c.Columns+1)+i][0]&(1<<HoleBit) != 0:
		return hasHole
	}
	return hasGround
}

func (c cellSquares) diagonalAt(i, j int) edgeBounds {
	if !c.Levels[0].contains(i, j) {
		return emptyBounds
	}
	return c.cellDiagonals[j*(c.Columns+1)+i]
}

func (c cellSquares) errorsAt(i, j int) (errors errorsByDepth) {
	if !c.Levels[0].contains(i, j) {
		return errors
	}
	entry := c.Entries[j*(c.Columns+1)+i]
	errors[0] = [2]code{code(entry[0] & MaxCode), code(max(entry[0]>>10&MaxCode, entry[0]>>20&MaxCode))}
	// Each level down halves an edge's length, and quarters its sag.
	stepsPerLevel := code(2 * StepsPerOctave)
	if c.params.Metric == EdgeLength {
		stepsPerLevel = StepsPerOctave
	}
	diagonalError := c.halfDiagonalError(c.maxCurvature(point{i, j}, point{i, j}))
	for depth := 1; depth < len(errors) && diagonalError > stepsPerLevel; depth++ {
		errors[depth] = [2]code{diagonalError, diagonalError - stepsPerLevel/2}
		diagonalError -= stepsPerLevel
	}
	return errors
}
