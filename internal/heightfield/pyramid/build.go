package pyramid

import (
	"image"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

// Build returns the pyramid of a grid in memory. The range of heights, in metres, must contain the surface now and after any update.
func Build(params Params, g *heightfield.Grid, heightRange [2]float32) *Pyramid {
	cells := g.Cells().Max
	p := &Pyramid{Surface: newSurface(&params, 0, cells), params: params, grid: g, low: heightRange[0], high: heightRange[1]}
	total := 0
	for level := range heightfield.RootLevel(cells) + 1 {
		l := Level{total, (cells.X-1)>>level + 1, (cells.Y-1)>>level + 1}
		p.Levels = append(p.Levels, l)
		count := (l.Columns + 1) * (l.Rows + 1)
		if level == 0 {
			p.cellSides, p.cellDiagonals = make([][2]code, count), make([]edgeBounds, count)
			total += count
		} else {
			p.upper = append(p.upper, levelSquares{l, make([]edgeBounds, count), make([]errorsByDepth, count), make([]coverage, count)})
			total += count * EdgesPerSquare
		}
	}
	p.Entries = make([][2]uint32, total)
	p.build(change{area: p.load(&p.params, g, g.Area())})
	return p
}

// Update takes in an edit of an area of the grid.
// It returns the area of Heights that it rewrote, and for each level the squares whose entries it rewrote.
func (p *Pyramid) Update(edited image.Rectangle) (heights image.Rectangle, squares []image.Rectangle) {
	before := p.tile().Crop(edited.Inset(-heightfield.ExtrapolationRadius - borderRadius).Intersect(p.tile().Area))
	c := change{area: p.load(&p.params, p.grid, edited)}
	for at := range rect.Points(c.area) {
		c.maxDelta = max(c.maxDelta, math32.Abs(p.At(at.X, at.Y)-before.At(at.X, at.Y)))
	}
	return c.area, p.build(c)
}

// change is an area of the surface whose heights have changed.
type change struct {
	area     image.Rectangle
	maxDelta float32 // in metres
}

// build recomputes the entries that a change affects, from fine to coarse, and returns the squares that it wrote at each level.
func (p *Pyramid) build(c change) []image.Rectangle {
	written := []image.Rectangle{p.buildCells(c.area)}
	var finer squares = cellSquares{p}
	for i, own := range p.upper {
		area := rect.Coarsen(written[i], 1).Inset(-1).Intersect(image.Rect(0, 0, own.Columns, own.Rows))
		p.buildLevel(i+1, area, finer, c)
		written, finer = append(written, rect.Corners(area)), own
	}
	return written
}

// buildLevel fills the entries of all the edges of some squares, from the squares of the level below.
func (p *Pyramid) buildLevel(level int, area image.Rectangle, finer squares, c change) {
	own, side, corners := p.upper[level-1], 1<<level, rect.Corners(area)
	entriesAt := func(i, j int) [][2]uint32 { return p.Entries[own.First+own.index(i, j)*EdgesPerSquare:] }
	sides := make([][2]edgeBounds, corners.Dx()*corners.Dy()) // north and west
	sidesAt := func(i, j int) *[2]edgeBounds { return &sides[(j-area.Min.Y)*corners.Dx()+i-area.Min.X] }

	if p.grid.MayHaveHoles() {
		for at := range rect.Points(area) {
			i, j := 2*at.X, 2*at.Y
			own.coverage[own.index(at.X, at.Y)] = finer.coverageAt(i, j) | finer.coverageAt(i+1, j) | finer.coverageAt(i, j+1) | finer.coverageAt(i+1, j+1)
		}
	}

	// The children of a side are the diagonals of the four finer squares around its middle.
	rect.ForRows(corners, func(j int) {
		for i := corners.Min.X; i < corners.Max.X; i++ {
			for k, step := range [2]point{{1, 0}, {0, 1}} {
				b := emptyBounds
				for q := range 4 {
					b.includeChild(finer.diagonalAt(2*i+step.x-q&1, 2*j+step.z-q>>1))
				}
				middle := point{i*side + step.x*side/2, j*side + step.z*side/2}
				b.error = max(b.error, p.edgeError(c, point{i * side, j * side}, middle, entriesAt(i, j)[north+k], b),
					own.coverageAt(i, j).outlineError(side), own.coverageAt(i-step.z, j-step.x).outlineError(side))
				sidesAt(i, j)[k] = b
			}
		}
	})

	// The children of a diagonal are the four sides of its square. Diagonals alternate like the colours of a chessboard.
	rect.ForRows(area, func(j int) {
		for i := area.Min.X; i < area.Max.X; i++ {
			b, errors := emptyBounds, errorsByDepth{}
			for q, child := range [4]edgeBounds{sidesAt(i, j)[0], sidesAt(i, j)[1], sidesAt(i, j+1)[0], sidesAt(i+1, j)[1]} {
				b.includeChild(child)
				errors[0][1] = max(errors[0][1], child.error)
				errors.includeChild(finer.errorsAt(2*i+q&1, 2*j+q>>1))
			}
			start := point{(i + (i+j)&1) * side, j * side}
			b.error = max(b.error, p.edgeError(c, start, point{i*side + side/2, j*side + side/2}, entriesAt(i, j)[diagonal], b))
			errors[0][0] = b.error
			own.diagonals[own.index(i, j)], own.errors[own.index(i, j)] = b, errors
		}
	})

	rect.ForRows(corners, func(j int) {
		for i := corners.Min.X; i < corners.Max.X; i++ {
			here, entries := own.errorsAt(i, j), entriesAt(i, j)
			entries[diagonal] = packEntry(own.diagonals[own.index(i, j)], 0, here, here)
			entries[north] = packEntry(sidesAt(i, j)[0], 1, here, own.errorsAt(i, j-1))
			entries[west] = packEntry(sidesAt(i, j)[1], 1, here, own.errorsAt(i-1, j))
		}
	})
}

// edgeError returns the error, after a change, of the edge with some start and middle.
//
// Measuring it visits every sample of its diamond, which is too slow for an edge that is much larger than the change.
// Such an edge gets an upper bound instead, from its old entry or from its children.
func (p *Pyramid) edgeError(c change, start, middle point, oldEntry [2]uint32, children edgeBounds) code {
	x, z := middle.x-start.x, middle.z-start.z
	end := point{middle.x + x, middle.z + z}
	metric := p.params.Metric
	if metric == EdgeLength {
		return encode(p.distance(start, end) / p.unit())
	}
	const alwaysMeasured = 16 // the radius of a diamond, in cells
	radius := max(x, -x, z, -z)
	if radius <= max(alwaysMeasured, min(c.area.Dx(), c.area.Dy())) || p.Cells().In(c.area) {
		return encode(p.diamondError(start, point{x, z}, metric) / p.unit())
	}
	old, diamond := code(oldEntry[0]&MaxCode), image.Rect(middle.x-radius, middle.z-radius, middle.x+radius, middle.z+radius)
	if !rect.Corners(diamond).Overlaps(c.area) {
		return old
	}
	bound := decoded[old] + 2*c.maxDelta/p.unit() // a sample and the triangle's plane may have moved in opposite directions
	if diamond.In(p.Cells()) {
		sag := math32.Abs((p.At(start.x, start.z)+p.At(end.x, end.z))/2 - p.At(middle.x, middle.z))
		bound = min(bound, decoded[children.error]+sag/p.unit())
	}
	return encode(bound)
}
