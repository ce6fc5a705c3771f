package mesh

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/memory"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/mesh/internal/attribute"
	"github.com/scarp3d/scarp/mesh/internal/blocks"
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
	// Owners are settled first, since the others read them.
	for _, owners := range [2]bool{true, false} {
		blocks.Each(len(owner), func(start, end int) {
			for i := start; i < end; i++ {
				switch p := &m.Vertices[i].Position; {
				case (owner[i] == uint32(i)) != owners:
				case owners:
					for k := range p {
						if p[k] == 0 {
							p[k] = 0 // Drops the sign of -0.
						}
					}
				default:
					*p = m.Vertices[owner[i]].Position
				}
			}
		})
	}
	return owner
}

// WeldOwners returns what [Mesh.Weld] would, and leaves the mesh as it is.
func (m *Mesh) WeldOwners() []uint32 {
	grid := newWeldGrid(m)
	owner := memory.Large[uint32](len(m.Vertices))
	crowded := grid.markCrowded(owner)
	grid.shift = uint(32 - bits.Len(uint(crowded)))
	grid.last, grid.entries = make([]uint32, 1<<(32-grid.shift)), make([]weldEntry, 1, crowded/2+1)
	for i := range owner {
		if owner[i] == noVertex {
			owner[i] = grid.findOrAdd(uint32(i))
		}
	}
	return owner
}

// radiiPerCell is the width of a hash cell in weld radii. At this width most searches stay in one cell, and the number of unwelded
// vertices in a cell is still bounded.
const radiiPerCell = 16

const noVertex = math.MaxUint32

// weldGrid is a spatial hash of the vertices that have not been moved. Each bucket is a linked list.
// A collision only adds candidates, which the distance then rejects.
type weldGrid struct {
	vertices        []Vertex
	origin          vec.V3
	radius, perCell float64
	shift           uint        // From a cell's hash to its bucket.
	last            []uint32    // By bucket, the entry added last, or 0.
	entries         []weldEntry // The first is unused.
}

type weldEntry struct{ vertex, hash, previous uint32 }

func newWeldGrid(m *Mesh) *weldGrid {
	// A stray vertex that no face uses must not widen the tolerance.
	var used []bool
	if len(m.Faces) > 0 {
		used = m.usedVertices()
	}
	b := m.boxOf(used)
	radius := weldTolerance * vec.V3{X: b.hi[0] - b.lo[0], Y: b.hi[1] - b.lo[1], Z: b.hi[2] - b.lo[2]}.Len()
	if m.WeldLimit > 0 {
		radius = min(radius, m.WeldLimit)
	}
	cell := max(radius*radiiPerCell, math.SmallestNonzeroFloat32)
	return &weldGrid{
		vertices: m.Vertices,
		// A flat mesh lies on a face of its bounding box, so put those faces in the middle of cells, where a search visits only
		// one.
		origin:  vec.V3{X: b.lo[0] - cell/2, Y: b.lo[1] - cell/2, Z: b.lo[2] - cell/2},
		radius:  radius,
		perCell: 1 / cell,
	}
}

// markCrowded sets the owner of each vertex that may have another within the radius to noVertex, and counts those. Any other owns
// itself. Most of a scan's vertices are alone, and two tables of bits show that in parallel, as a Bloom filter (1970) does.
func (g *weldGrid) markCrowded(owner []uint32) (count int) {
	const spareBits = 3 // The tables have at least 8 bits for each vertex.
	shift := uint(max(32-spareBits-bits.Len(uint(len(owner))), 0))
	blocks.Each(len(owner), func(start, end int) {
		for i := start; i < end; i++ {
			owner[i] = cellHash(g.inCells(uint32(i))) >> shift
		}
	})
	seen := memory.Large[struct{ once, twice uint64 }](1<<(32-shift)/64 + 1)
	for _, bit := range owner {
		word := &seen[bit/64]
		word.twice |= word.once & (1 << (bit % 64))
		word.once |= 1 << (bit % 64)
	}
	blocks.Each(len(owner), func(start, end int) {
		var hashes [8]uint32
		for i := start; i < end; i++ {
			crowded := seen[owner[i]/64].twice >> (owner[i] % 64)
			for _, hash := range g.cellsNear(uint32(i), &hashes)[1:] {
				crowded |= seen[hash>>shift/64].once >> (hash >> shift % 64)
			}
			owner[i] = uint32(i) | -uint32(crowded&1)
		}
	})
	for _, o := range owner {
		if o == noVertex {
			count++
		}
	}
	return count
}

// findOrAdd returns the earliest vertex within the radius of vertex i, or else adds and returns i.
func (g *weldGrid) findOrAdd(i uint32) uint32 {
	var hashes [8]uint32
	p, found := attribute.Widen(g.vertices[i].Position), i
	for _, hash := range g.cellsNear(i, &hashes) {
		for j := g.last[hash>>g.shift]; j != 0; j = g.entries[j].previous {
			if e := &g.entries[j]; e.hash == hash {
				if d := attribute.Widen(g.vertices[e.vertex].Position).Sub(p); d.Dot(d) <= g.radius*g.radius {
					found = min(found, e.vertex)
				}
			}
		}
	}
	if found == i {
		last := &g.last[hashes[0]>>g.shift]
		g.entries = append(g.entries, weldEntry{i, hashes[0], *last})
		*last = uint32(len(g.entries) - 1)
	}
	return found
}

// inCells returns a vertex's place in the grid. It stays in floats, because an unused vertex can be more cells away than an integer
// holds.
func (g *weldGrid) inCells(vertex uint32) vec.V3 {
	p := &g.vertices[vertex].Position
	return vec.V3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}.Sub(g.origin).Scale(g.perCell)
}

// cellsNear returns the hashes of the cells within the radius of a vertex, its own first. Cells are wider than the search, so it spans
// at most two along each axis.
func (g *weldGrid) cellsNear(vertex uint32, hashes *[8]uint32) []uint32 {
	const reach = 1.01 / radiiPerCell // With room for rounding.
	p, count := g.inCells(vertex), 1
	hashes[0] = 0
	for axis, x := range [3]float64{p.X, p.Y, p.Z} {
		own := math.Floor(x)
		if within := x - own; within < reach || within > 1-reach {
			other := axisHash(axis, own+math.Copysign(1, within-0.5))
			for i := range count {
				hashes[count+i] = hashes[i] + other - axisHash(axis, own)
			}
			count *= 2
		}
	}
	own := cellHash(p)
	for i := range count {
		hashes[i] += own
	}
	return hashes[:count]
}

// cellHash is a sum over the axes, so that a neighbour's differs by one term.
func cellHash(p vec.V3) uint32 {
	return axisHash(0, math.Floor(p.X)) + axisHash(1, math.Floor(p.Y)) + axisHash(2, math.Floor(p.Z))
}

func axisHash(axis int, cell float64) uint32 {
	const golden = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio, as in Fibonacci hashing.
	h := math.Float64bits(cell + 0.5) // The half gives both zeros one hash.
	h = (h ^ h>>32 + uint64(axis)) * golden
	return uint32((h ^ h>>32) * golden >> 32)
}
