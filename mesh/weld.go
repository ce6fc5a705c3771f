package mesh

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
)

// weldTolerance is the distance within which vertices are welded, as a fraction of the bounding box's diagonal.
const weldTolerance = 1e-6

// Weld gives bit-identical positions to vertices that lie within a millionth of the bounding diagonal of each other, or within
// WeldLimit if that is less. It returns each vertex's owner: the lowest index of any vertex at that position.
//
// Vertices are taken in order, and each moves to the earliest unmoved vertex within the tolerance. So none moves further than the
// tolerance, however closely spaced a chain of them is. No vertex or face is removed.
func (m *Mesh) Weld() (owner []uint32) {
	owner = m.WeldOwners()
	for i := range m.Vertices {
		p := &m.Vertices[i].Position
		*p = m.Vertices[owner[i]].Position
		for k := range p {
			if p[k] == 0 {
				p[k] = 0 // Drops the sign of -0.
			}
		}
	}
	return owner
}

// WeldOwners returns what [Mesh.Weld] would, and leaves the mesh as it is.
func (m *Mesh) WeldOwners() []uint32 {
	grid := newWeldGrid(m)
	owner := make([]uint32, len(m.Vertices))
	for i := range owner {
		owner[i] = grid.findOrAdd(uint32(i))
	}
	return owner
}

// radiiPerCell is the width of a hash cell in weld radii. At this width most searches stay in one cell, and the number of unwelded
// vertices in a cell is still bounded.
const radiiPerCell = 16

const noVertex = math.MaxUint32

// weldGrid is a spatial hash of the vertices that have not been moved. Each cell is a linked list.
type weldGrid struct {
	vertices     []Vertex
	origin       vec.V3
	radius, cell float64
	last         map[uint64]uint32 // By cell, the vertex added last.
	previous     []uint32          // By vertex, the one added to its cell before it.
}

func newWeldGrid(m *Mesh) *weldGrid {
	// A stray vertex that no face uses must not widen the tolerance.
	b := emptyBox()
	for i, used := range m.usedVertices() {
		if used || len(m.Faces) == 0 {
			b.grow(m.position(i))
		}
	}
	radius := weldTolerance * vec.V3{X: b.hi[0] - b.lo[0], Y: b.hi[1] - b.lo[1], Z: b.hi[2] - b.lo[2]}.Len()
	if m.WeldLimit > 0 {
		radius = min(radius, m.WeldLimit)
	}
	cell := max(radius*radiiPerCell, math.SmallestNonzeroFloat32)
	return &weldGrid{
		vertices: m.Vertices,
		// A flat mesh lies on a face of its bounding box, so put those faces in the middle of cells, where a search visits only
		// one.
		origin:   vec.V3{X: b.lo[0] - cell/2, Y: b.lo[1] - cell/2, Z: b.lo[2] - cell/2},
		radius:   radius,
		cell:     cell,
		last:     make(map[uint64]uint32, len(m.Vertices)/2),
		previous: make([]uint32, len(m.Vertices)),
	}
}

// findOrAdd returns the earliest vertex within the radius of vertex i, or else adds and returns i.
func (g *weldGrid) findOrAdd(i uint32) uint32 {
	p := attribute.Widen(g.vertices[i].Position)
	lo, hi := g.cellOf(p, -g.radius), g.cellOf(p, g.radius)
	found := i
	// Cells are wider than the search, so it spans at most two along each axis.
	for corner := range 8 {
		cell, repeated := lo, false
		for k := range cell {
			if corner>>k&1 == 1 {
				cell[k], repeated = hi[k], repeated || hi[k] == lo[k]
			}
		}
		if repeated {
			continue
		}
		for j := g.lastIn(cellKey(cell)); j != noVertex; j = g.previous[j] {
			if d := attribute.Widen(g.vertices[j].Position).Sub(p); d.Dot(d) <= g.radius*g.radius {
				found = min(found, j)
			}
		}
	}
	if found == i {
		key := cellKey(g.cellOf(p, 0))
		g.previous[i], g.last[key] = g.lastIn(key), i
	}
	return found
}

func (g *weldGrid) lastIn(key uint64) uint32 {
	if i, ok := g.last[key]; ok {
		return i
	}
	return noVertex
}

// cellOf returns the cell of p moved by shift along every axis. Its coordinates stay floats,
// because an unused vertex can be more cells away than an integer holds.
func (g *weldGrid) cellOf(p vec.V3, shift float64) [3]float64 {
	d := p.Sub(g.origin)
	return [3]float64{math.Floor((d.X + shift) / g.cell), math.Floor((d.Y + shift) / g.cell), math.Floor((d.Z + shift) / g.cell)}
}

// cellKey hashes a cell. A collision only adds candidates, which the distance then rejects.
func cellKey(cell [3]float64) uint64 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, as in Fibonacci hashing.
	var h uint64
	for _, c := range cell {
		bits := math.Float64bits(c)
		h = (h ^ bits ^ bits>>32) * golden
	}
	return h
}
