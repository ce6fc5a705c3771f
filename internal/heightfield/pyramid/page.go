package pyramid

import (
	"image"
	"math"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/heightfield/rect"
)

const (
	// PageSamples is the side of [PageData.Heights]: a page's samples, with a border of one.
	PageSamples = heightfield.PageCells + 3
	// FadeCells is the width of the band over which a page blends into its parent, beside a neighbour that is not drawn.
	FadeCells = heightfield.PageCells / 4
)

// PageData is what the GPU needs of a page.
type PageData struct {
	Heights []float32 // in metres, in rows
	Nodes   *Nodes    // as they are with no finer page drawn
	Details *Details
}

// pageMeasurer computes the nodes of a page.
type pageMeasurer struct {
	*Surface // the page's cells, and half a node around them
	page     *heightfield.Page
	origin   point    // the page's first cell, in the surface
	parent   *Surface // the same ground in the parent page, or nil
	// errorUnit is the longer side of a full-resolution cell, in metres.
	errorUnit float32
	// margin multiplies the errors that are measured from samples.
	margin float32
}

// coarseLevelMargin allows for the detail that a coarse level has lost, between its samples and by being filtered.
const coarseLevelMargin = 1.1

// encodeSampled returns the code of an error in metres that was measured from the page's samples.
func (m *pageMeasurer) encodeSampled(metres float32) code {
	return encode(m.margin * metres / m.errorUnit)
}

// MeasurePage computes a page's heights and errors. The errors are always by the metric Distance: the shader computes edge lengths itself.
func MeasurePage(p *Params, layout heightfield.Layout, page *heightfield.Page) PageData {
	around := page.Cells.Inset(-nodeCells / 2).Intersect(layout.LevelCells(page.Key.Level()))
	origin := page.Cells.Min.Sub(around.Min)
	m := pageMeasurer{Surface: pageSurface(p, page, around), page: page, origin: point{origin.X, origin.Y}, errorUnit: float32(max(p.CellSize[0], p.CellSize[1])), margin: 1}
	if page.Key.Level() > 0 {
		m.margin = coarseLevelMargin
	}
	if page.Parent != nil {
		m.parent = pageSurface(p, page.Parent, rect.Coarsen(page.Cells, 1))
	}

	// Each side is measured over both of its triangles. So for the side between two nodes, the shader may take the smaller of their errors.
	count := rect.CeilShift(page.Cells.Size(), NodeBits)
	var sides [PageNodes + 1][PageNodes + 1][2]code // north and west
	for at := range rect.Points(rect.Corners(image.Rectangle{Max: count})) {
		corner := m.nodeCorner(at)
		sides[at.Y][at.X] = [2]code{
			m.encodeSampled(m.diamondError(corner, point{nodeCells / 2, 0}, Distance)),
			m.encodeSampled(m.diamondError(corner, point{0, nodeCells / 2}, Distance)),
		}
	}
	heights := m.tile().Crop(image.Rect(0, 0, PageSamples, PageSamples).Add(origin.Sub(image.Pt(1, 1))))
	data := PageData{heights.Values, new(Nodes), new(Details)}
	for i := range data.Nodes {
		data.Nodes[i] = emptyNode
		if x, y := i%PageNodes, i/PageNodes; x < count.X && y < count.Y {
			data.Nodes[i], data.Details[i] = m.measureNode(image.Pt(x, y), [4]code{sides[y][x][0], sides[y+1][x][0], sides[y][x][1], sides[y][x+1][1]})
		}
	}
	return data
}

// nodeCorner returns a node's north-west sample in the surface.
func (m *pageMeasurer) nodeCorner(node image.Point) point {
	return point{m.origin.x + node.X*nodeCells, m.origin.z + node.Y*nodeCells}
}

// shortEdgeError estimates the error of the edge whose ends are a step to either side of a sample, from that sample alone.
func (m *pageMeasurer) shortEdgeError(x, z, stepX, stepZ int) code {
	a, b, at := m.clamp(point{x - stepX, z - stepZ}), m.clamp(point{x + stepX, z + stepZ}), m.clamp(point{x, z})
	sag := math32.Abs((m.At(a.x, a.z)+m.At(b.x, b.z))/2 - m.At(at.x, at.z))
	slopeX := (m.At(at.x+1, at.z) - m.At(at.x-1, at.z)) / (2 * m.CellSize[0])
	slopeZ := (m.At(at.x, at.z+1) - m.At(at.x, at.z-1)) / (2 * m.CellSize[1])
	r := residual{worst: sag, rms: sag, slopeSquared: slopeX*slopeX + slopeZ*slopeZ}
	most, peak := r.distances(2 * m.unit() * sqrt(float32(stepX*stepX+stepZ*stepZ)))
	return m.encodeSampled(max(most, peak))
}

// squareShape is the extremes of the surface over a square of cells, in the units of cellShape.
type squareShape struct{ low, high, maxSlope, curvature float32 }

// measureSquare measures a square of cells, as far as it lies within the surface. Unless visit is nil, it is called for each cell.
func (s *Surface) measureSquare(first point, side int, visit func(i, j int, cell cellShape)) (square squareShape) {
	cells := image.Rect(first.x, first.z, first.x+side, first.z+side).Intersect(s.Cells())
	for j := cells.Min.Y; j < cells.Max.Y; j++ {
		for i := cells.Min.X; i < cells.Max.X; i++ {
			cell := s.measureCell(i, j)
			square.maxSlope, square.curvature = max(square.maxSlope, cell.maxSlope), max(square.curvature, cell.curvature)
			if visit != nil {
				visit(i, j, cell)
			}
		}
	}
	square.low, square.high = s.tile().MinMax(rect.Corners(cells))
	square.low, square.high = square.low-square.curvature/2, square.high+square.curvature/2 // for the overshoot between samples
	return square
}

// slopeBound returns an upper bound on the rise over run anywhere in a square.
func (s *Surface) slopeBound(square squareShape) float32 {
	return SlopeMargin*square.maxSlope + CurvatureMargin*square.curvature/s.unit()
}

// measureNode returns a node and its detail, given the errors of its sides.
func (m *pageMeasurer) measureNode(at image.Point, sides [4]code) (node, [4]uint32) {
	corner := m.nodeCorner(at)
	var quadrants [4]quadrantErrors
	square := m.measureSquare(corner, nodeCells, func(i, j int, shape cellShape) {
		x, z := i-corner.x, j-corner.z
		q, cell := x>>1|z&2, x&1|z&1<<1
		quadrants[q].sags[cell], quadrants[q].edges[cell] = m.cellErrors(i, j, (x+z)&1, shape)
	})
	n := node{
		low: square.low, high: square.high, maxSlope: encode(square.maxSlope), slopeBound: encode(m.slopeBound(square)),
		sides: sides, coverage: hasGround,
	}
	if m.parent != nil {
		m.includeParent(&n, square, at)
	}

	level, firstCell := m.page.Key.Level(), m.page.Cells.Min.Add(at.Mul(nodeCells))
	for q := range quadrants {
		if x, z := corner.x+1+q&1*2, corner.z+1+q&2; x <= m.Columns && z <= m.Rows {
			quadrants[q].diagonal = m.shortEdgeError(x, z, 1-(q^q>>1)&1*2, 1)
			quadrants[q].side = max(m.shortEdgeError(x, z-1, 1, 0), m.shortEdgeError(x, z+1, 1, 0), m.shortEdgeError(x-1, z, 0, 1), m.shortEdgeError(x+1, z, 0, 1))
		}
		if m.page.HasHoles { // a side takes the smaller error of its two quadrants, so each includes its neighbours' outlines
			around := m.coverageOf(image.Rect(-2, -2, 4, 4).Add(firstCell).Add(image.Pt(q&1*2, q&2)))
			quadrants[q].side = max(quadrants[q].side, around.outlineError(2<<level))
		}
	}
	if m.page.HasHoles {
		n.coverage = m.coverageOf(rect.SquareAt(firstCell, NodeBits))
		for bit := range nodeCells * nodeCells {
			if m.page.Raw.IsHole(firstCell.X+bit%nodeCells, firstCell.Y+bit/nodeCells) {
				n.holes |= 1 << bit
			}
		}
	}
	detail := n.packDetail(&quadrants)

	flip := (at.X + at.Y) & 1
	n.diagonal = m.encodeSampled(m.diamondError(point{corner.x + flip*nodeCells, corner.z}, point{nodeCells/2 - flip*nodeCells, nodeCells / 2}, Distance))
	n.enforceNesting(level)
	return n, detail
}

// cellErrors returns two errors for a cell. The first bounds its diagonal's sag by the curvature, and serves all shorter edges.
// The second is measured: the larger of the diagonal's error and twice that of any side. With flip, the diagonal starts in the north-east.
func (m *pageMeasurer) cellErrors(i, j, flip int, shape cellShape) (sag, edges code) {
	worst := math32.Abs((m.At(i+flip, j)+m.At(i+1-flip, j+1))/2 - m.At(i, j) - shape.middle)
	if m.interpolation == heightfield.Bicubic && shape.curvature > 0 {
		twiceSag := func(a, b, c, d float32) float32 { return math32.Abs(a-b+d-c) / 8 }
		above, north, south, below := m.row(j - 1)[i:][:4], m.row(j)[i:][:4], m.row(j + 1)[i:][:4], m.row(j + 2)[i:][:4]
		worst = max(worst, twiceSag(north[0], north[1], north[2], north[3]), twiceSag(south[0], south[1], south[2], south[3]),
			twiceSag(above[1], north[1], south[1], below[1]), twiceSag(above[2], north[2], south[2], below[2]))
	}
	scale := shape.maxCosine / m.errorUnit
	return encode(max(shape.curvature/4, worst) * scale), encode(worst * scale)
}

// includeParent widens a node's bounds to contain every blend of its surface with the parent page's.
func (m *pageMeasurer) includeParent(n *node, own squareShape, at image.Point) {
	first, corner := point{at.X * nodeCells / 2, at.Y * nodeCells / 2}, m.nodeCorner(at)
	coarse := m.parent.measureSquare(first, nodeCells/2, nil)
	var maxGap float32 // between the two surfaces, at the 3x3 samples that they share
	for k := range 9 {
		a, b := m.clamp(point{corner.x + k%3*2, corner.z + k/3*2}), m.parent.clamp(point{first.x + k%3, first.z + k/3})
		maxGap = max(maxGap, math32.Abs(m.At(a.x, a.z)-m.parent.At(b.x, b.z)))
	}
	fadeSlope := math.Sqrt2 * (maxGap + own.curvature) / (FadeCells * min(m.CellSize[0], m.CellSize[1])) // added by the changing blend weight
	n.low, n.high = min(n.low, coarse.low), max(n.high, coarse.high)
	n.slopeBound = encode(max(m.slopeBound(own), m.parent.slopeBound(coarse)) + fadeSlope)
}

// coverageOf examines some cells of the page's level, as far as they lie in the page or its apron.
func (m *pageMeasurer) coverageOf(cells image.Rectangle) (c coverage) {
	raw := m.page.Raw
	for cell := range rect.Points(cells.Intersect(image.Rectangle{raw.Area.Min, raw.Area.Max.Sub(image.Pt(1, 1))})) {
		if raw.IsHole(cell.X, cell.Y) {
			c |= hasHole
		} else {
			c |= hasGround
		}
	}
	return c
}
