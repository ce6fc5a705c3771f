package terrain

import "image"

// patchOfGround is the range of the surface over some cells.
type patchOfGround struct{ low, high, steepest, bend, facing float32 }

// survey measures a square of cells, or as much of it as the field has.
func (f *field) survey(first point, side int) patchOfGround {
	cells := image.Rect(first.x, first.z, first.x+side, first.z+side).Intersect(f.cells())
	var g patchOfGround
	g.low, g.high = f.slab().extremes(cornersOf(cells))
	for j := cells.Min.Y; j < cells.Max.Y; j++ {
		for i := cells.Min.X; i < cells.Max.X; i++ {
			s := f.shapeOf(i, j)
			g.steepest, g.bend, g.facing = max(g.steepest, s.steepest), max(g.bend, s.bend), max(g.facing, s.facing)
		}
	}
	g.low, g.high = g.low-g.bend/2, g.high+g.bend/2
	return g
}

// surveyor measures a page.
type surveyor struct {
	*field         // the page's cells and some around them
	first  point   // of the page's cells in that
	parent *field  // the cells that the page fades into, or nil
	unit   float32 // of errors, in metres
	page   *page
}

// measure returns a page's nodes as they are with nothing shown beneath them, and its heights for the GPU.
func (l layout) measure(s *shape, p *page) (*nodes, []float32) {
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
	all := new(nodes)
	for i := range all {
		all[i] = offTerrain
		if x, y := i%pageNodes, i/pageNodes; x < count.X && y < count.Y {
			all[i] = v.node(image.Pt(x, y), max(sides[y][x][0], sides[y][x][1], sides[y+1][x][0], sides[y][x+1][1]))
		}
	}
	return all, v.slab().cut(image.Rect(0, 0, slotSide, slotSide).Add(first.Sub(image.Pt(1, 1)))).values
}

func (v *surveyor) corner(node image.Point) point {
	return point{v.first.x + node.X*nodeCells, v.first.z + node.Y*nodeCells}
}

// diamond measures the edge that starts at a sample and has its middle a step away.
func (v *surveyor) diamond(start, step point) float32 {
	middle := point{start.x + step.x, start.z + step.z}
	end := point{middle.x + step.x, middle.z + step.z}
	return max(v.departure(start, end, point{middle.x - step.z, middle.z + step.x}, Distance),
		v.departure(start, end, point{middle.x + step.z, middle.z - step.x}, Distance))
}

// sagAt returns how far a sample is from halfway between those a step to either side.
func (v *surveyor) sagAt(x, z, stepX, stepZ int) float32 {
	a, b, middle := v.clamp(point{x - stepX, z - stepZ}), v.clamp(point{x + stepX, z + stepZ}), v.clamp(point{x, z})
	return abs((v.at(a.x, a.z)+v.at(b.x, b.z))/2 - v.at(middle.x, middle.z))
}

func (v *surveyor) node(at image.Point, side float32) node {
	corner, level := v.corner(at), v.page.key.level()
	g := v.survey(corner, nodeCells)
	if v.parent != nil {
		v.includeParent(&g, at)
	}
	n := node{low: g.low, high: g.high, steepest: encode(g.steepest), sag: encode(g.bend / 4 / v.unit), side: encode(side / v.unit), cover: solid}
	if v.page.holes {
		v.findHoles(&n, v.page.cells.Min.Add(at.Mul(nodeCells)))
	}

	// The edges of its quarters have one sample each under them, at the middle.
	var diagonals, sides float32
	for q := range 4 {
		diagonals = max(diagonals, v.sagAt(corner.x+1+q&1*2, corner.z+1+q>>1*2, 1-(q^q>>1)&1*2, 1))
	}
	for k := range 6 {
		along, across := 1+k&1*2, k>>1*2
		sides = max(sides, v.sagAt(corner.x+along, corner.z+across, 1, 0), v.sagAt(corner.x+across, corner.z+along, 0, 1))
	}
	quarter := encode(diagonals * g.facing / v.unit)
	if lesser := max(encode(sides*g.facing/v.unit), n.sag.outranking(), n.cover.outlineError(2<<level)); lesser > 0 {
		quarter = max(quarter, min(lesser+halfSideSteps, largestCode))
	}
	n.diagonals[1], n.finer = quarter, quarter.outranking()
	for depth := 2; depth <= lookahead; depth++ {
		n.diagonals[depth] = code(max(int(n.sag)-2*stepsPerOctave*(depth-2), 0))
	}

	flip := (at.X + at.Y) & 1
	n.diagonals[0] = encode(v.diamond(point{corner.x + flip*nodeCells, corner.z}, point{nodeCells/2 - flip*nodeCells, nodeCells / 2}) / v.unit)
	n.rank(level)
	return n
}

// includeParent widens a node's range to hold every blend of its surface with its parent's.
func (v *surveyor) includeParent(g *patchOfGround, at image.Point) {
	first, corner := point{at.X * nodeCells / 2, at.Y * nodeCells / 2}, v.corner(at)
	coarse := v.parent.survey(first, nodeCells/2)
	var apart float32
	for k := range 9 {
		a, b := v.clamp(point{corner.x + k%3*2, corner.z + k/3*2}), v.parent.clamp(point{first.x + k%3, first.z + k/3})
		apart = max(apart, abs(v.at(a.x, a.z)-v.parent.at(b.x, b.z)))
	}
	const fadeCells = pageCells / 4 // as in wgsl/terrain/pages.wgsl
	g.low, g.high = min(g.low, coarse.low), max(g.high, coarse.high)
	g.steepest = max(g.steepest, coarse.steepest) + (apart+g.bend)/(fadeCells*min(v.cell[0], v.cell[1]))
	g.bend = max(g.bend, coarse.bend/4)
}

func (v *surveyor) findHoles(n *node, first image.Point) {
	n.cover = 0
	for bit := range nodeCells * nodeCells {
		switch cell := first.Add(image.Pt(bit%nodeCells, bit/nodeCells)); {
		case !cell.In(v.page.cells):
		case v.page.known.cutsOut(cell.X, cell.Y):
			n.holes, n.cover = n.holes|1<<bit, n.cover|holed
		default:
			n.cover |= solid
		}
	}
}
