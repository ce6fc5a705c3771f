package terrain

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/terraingpu"
)

// surveyor measures a page.
type surveyor struct {
	*field         // the page's cells and some around them
	first  point   // of the page's cells in that
	parent *field  // the cells that the page fades into, or nil
	unit   float32 // of errors, in metres
	page   *page
}

// survey is what the GPU needs of a page.
type survey struct {
	heights []float32
	nodes   *nodes // as they are with nothing shown beneath them
	details *[pageNodes * pageNodes]detail
}

func (l layout) measure(s *shape, p *page) survey {
	around := p.cells.Inset(-nodeCells / 2).Intersect(l.cellsOf(p.key.level()))
	first := p.cells.Min.Sub(around.Min)
	v := surveyor{field: p.field(s, around), first: point{first.X, first.Y}, unit: float32(max(s.cell[0], s.cell[1])), page: p}
	if p.parent != nil {
		v.parent = p.parent.field(s, coarsened(p.cells, 1))
	}

	// A side is measured over both of its triangles, so the lesser of two nodes' errors holds for the side between them.
	count := roundedUp(p.cells.Size(), nodeBits)
	var sides [pageNodes + 1][pageNodes + 1][2]float32
	for at := range pointsOf(cornersOf(image.Rectangle{Max: count})) {
		corner := v.corner(at)
		sides[at.Y][at.X] = [2]float32{v.diamond(corner, point{nodeCells / 2, 0}), v.diamond(corner, point{0, nodeCells / 2})}
	}
	heights := v.slab().cut(image.Rect(0, 0, slotSide, slotSide).Add(first.Sub(image.Pt(1, 1))))
	result := survey{heights.values, new(nodes), new([pageNodes * pageNodes]detail)}
	for i := range result.nodes {
		result.nodes[i] = offTerrain
		if x, y := i%pageNodes, i/pageNodes; x < count.X && y < count.Y {
			result.nodes[i], result.details[i] = v.node(image.Pt(x, y), max(sides[y][x][0], sides[y][x][1], sides[y+1][x][0], sides[y][x+1][1]))
		}
	}
	return result
}

func (v *surveyor) corner(node image.Point) point {
	return point{v.first.x + node.X*nodeCells, v.first.z + node.Y*nodeCells}
}

// diamond measures the edge that starts at a sample and has its middle a step away.
func (v *surveyor) diamond(start, step point) float32 {
	middle := point{start.x + step.x, start.z + step.z}
	end := point{middle.x + step.x, middle.z + step.z}
	return max(v.departure(start, end, point{middle.x - step.z, middle.z + step.x}, terraingpu.Distance),
		v.departure(start, end, point{middle.x + step.z, middle.z - step.x}, terraingpu.Distance))
}

// sagAt returns how far a sample is from halfway between those a step to either side.
func (v *surveyor) sagAt(x, z, stepX, stepZ int) float32 {
	a, b, middle := v.clamp(point{x - stepX, z - stepZ}), v.clamp(point{x + stepX, z + stepZ}), v.clamp(point{x, z})
	return abs((v.at(a.x, a.z)+v.at(b.x, b.z))/2 - v.at(middle.x, middle.z))
}

// ground is the range of the surface over some cells.
type ground struct{ low, high, steepest, bend float32 }

// groundOf visits the shapes of a square of cells, or of as many as the field has.
func (f *field) groundOf(first point, side int, visit func(i, j int, s cellShape)) (g ground) {
	cells := image.Rect(first.x, first.z, first.x+side, first.z+side).Intersect(f.cells())
	for j := cells.Min.Y; j < cells.Max.Y; j++ {
		for i := cells.Min.X; i < cells.Max.X; i++ {
			s := f.shapeOf(i, j)
			if g.steepest, g.bend = max(g.steepest, s.steepest), max(g.bend, s.bend); visit != nil {
				visit(i, j, s)
			}
		}
	}
	g.low, g.high = f.slab().extremes(cornersOf(cells))
	g.low, g.high = g.low-g.bend/2, g.high+g.bend/2
	return g
}

// slopeBound is the most that the surface can rise over a run. Bend and slope were measured at four points of each cell.
func (f *field) slopeBound(g ground) float32 { return 1.5*g.steepest + 2*g.bend/f.size() }

func (v *surveyor) node(at image.Point, side float32) (node, detail) {
	corner := v.corner(at)
	var quarters [4]quarter
	var facings [4]float32
	g := v.groundOf(corner, nodeCells, func(i, j int, s cellShape) {
		x, z := i-corner.x, j-corner.z
		q, cell := x>>1|z&2, x&1|z&1<<1
		quarters[q].sags[cell], quarters[q].edges[cell] = v.cellErrors(i, j, (x+z)&1, s)
		facings[q] = max(facings[q], s.facing)
	})
	n := node{low: g.low, high: g.high, steepest: encode(g.steepest), slope: encode(v.slopeBound(g)), side: encode(side / v.unit), cover: solid}
	if v.parent != nil {
		v.includeParent(&n, g, at)
	}

	level, first := v.page.key.level(), v.page.cells.Min.Add(at.Mul(nodeCells))
	for q := range quarters { // their edges have one sample each under them, at the middle
		x, z, scale := corner.x+1+q&1*2, corner.z+1+q&2, facings[q]/v.unit
		quarters[q].diagonal = encode(scale * v.sagAt(x, z, 1-(q^q>>1)&1*2, 1))
		quarters[q].side = encode(scale * max(v.sagAt(x, z-1, 1, 0), v.sagAt(x, z+1, 1, 0), v.sagAt(x-1, z, 0, 1), v.sagAt(x+1, z, 0, 1)))
		if v.page.holes { // a side is cut only if the quarters on both sides of it ask
			around := v.coverOf(image.Rect(-2, -2, 4, 4).Add(first).Add(image.Pt(q&1*2, q&2)))
			quarters[q].side = max(quarters[q].side, around.outlineError(2<<level))
		}
	}
	if v.page.holes {
		n.cover = v.coverOf(squareAt(first, nodeBits))
		for bit := range nodeCells * nodeCells {
			if v.page.known.cutsOut(first.X+bit%nodeCells, first.Y+bit/nodeCells) {
				n.holes |= 1 << bit
			}
		}
	}
	d := n.describe(&quarters)

	flip := (at.X + at.Y) & 1
	n.diagonals[0] = encode(v.diamond(point{corner.x + flip*nodeCells, corner.z}, point{nodeCells/2 - flip*nodeCells, nodeCells / 2}) / v.unit)
	n.rank(level)
	return n, d
}

// cellErrors returns the sag of a cell's diagonal by its curvature, and the error that its diagonal or twice that of a side really has.
func (v *surveyor) cellErrors(i, j, flip int, s cellShape) (sag, edges code) {
	worst := abs((v.at(i+flip, j)+v.at(i+1-flip, j+1))/2 - v.at(i, j) - s.middle)
	if v.interpolation == Bicubic && s.bend > 0 {
		twiceSag := func(a, b, c, d float32) float32 { return abs(a-b+d-c) / 8 }
		above, north, south, below := v.row(j - 1)[i:][:4], v.row(j)[i:][:4], v.row(j + 1)[i:][:4], v.row(j + 2)[i:][:4]
		worst = max(worst, twiceSag(north[0], north[1], north[2], north[3]), twiceSag(south[0], south[1], south[2], south[3]),
			twiceSag(above[1], north[1], south[1], below[1]), twiceSag(above[2], north[2], south[2], below[2]))
	}
	scale := s.facing / v.unit
	return encode(max(s.bend/4, worst) * scale), encode(worst * scale)
}

// includeParent widens a node's bounds to hold every blend of its surface with its parent's.
func (v *surveyor) includeParent(n *node, own ground, at image.Point) {
	first, corner := point{at.X * nodeCells / 2, at.Y * nodeCells / 2}, v.corner(at)
	coarse := v.parent.groundOf(first, nodeCells/2, nil)
	var apart float32
	for k := range 9 {
		a, b := v.clamp(point{corner.x + k%3*2, corner.z + k/3*2}), v.parent.clamp(point{first.x + k%3, first.z + k/3})
		apart = max(apart, abs(v.at(a.x, a.z)-v.parent.at(b.x, b.z)))
	}
	const fadeCells = pageCells / 4 // as in wgsl/gpuscene/terrain/pages.wgsl
	fading := math.Sqrt2 * (apart + own.bend) / (fadeCells * min(v.cell[0], v.cell[1]))
	n.low, n.high, n.slope = min(n.low, coarse.low), max(n.high, coarse.high), encode(max(v.slopeBound(own), v.parent.slopeBound(coarse))+fading)
}

// coverOf looks at some of the level's cells, in the page or its apron.
func (v *surveyor) coverOf(cells image.Rectangle) (c cover) {
	known := v.page.known
	for cell := range pointsOf(cells.Intersect(image.Rectangle{known.area.Min, known.area.Max.Sub(image.Pt(1, 1))})) {
		if known.cutsOut(cell.X, cell.Y) {
			c |= holed
		} else {
			c |= solid
		}
	}
	return c
}
