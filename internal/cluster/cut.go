package cluster

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/mesh"
)

// Cut returns the coarsest cut that is within a distance of the mesh, by [Group.Distance]. At 0 it is the mesh's own triangles.
// The result takes its name, flags, origin and weld limit from like, and has only the vertices that it uses.
func (h *Hierarchy) Cut(tolerance float64, like *mesh.Mesh) *mesh.Mesh {
	m := *like
	m.Vertices, m.Faces = nil, make([]mesh.Face, 0, h.TrianglesAt(tolerance))
	numbers := map[Corner]uint32{}
	var local []uint32 // for each of a group's corners, its vertex plus one
	var current *Group
	h.eachInCut(tolerance, func(g *Group, c *Cluster) {
		if g != current {
			current, local = g, append(local[:0], make([]uint32, len(g.Corners))...)
		}
		for _, t := range g.Triangles[c.FirstTriangle:][:c.Triangles] {
			f := mesh.Face{Sides: 3, Material: h.Materials[t.Slot]}
			for k, index := range t.Corners {
				if corner := g.Corners[index]; local[index] == 0 {
					if numbers[corner] == 0 {
						v := h.Vertices[corner.Vertex]
						v.Position = h.Position(corner.Point)
						m.Vertices = append(m.Vertices, v)
						numbers[corner] = uint32(len(m.Vertices))
					}
					local[index] = numbers[corner]
				}
				f.Corners[k] = local[index] - 1
			}
			m.Faces = append(m.Faces, f)
		}
	})
	return &m
}

// ToleranceFor returns the least tolerance whose [Hierarchy.Cut] has at most a number of triangles, or else that of the coarsest cut.
func (h *Hierarchy) ToleranceFor(triangles int) float64 {
	tolerances := []float64{0}
	for i := range len(h.Groups) - 1 {
		tolerances = append(tolerances, float64(h.Groups[i].Distance))
	}
	slices.Sort(tolerances)
	// No group gains triangles by being simplified, so the count only falls.
	lo, hi := 0, len(tolerances)-1
	for lo < hi {
		if middle := (lo + hi) / 2; h.TrianglesAt(tolerances[middle]) <= triangles {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return tolerances[lo]
}

// TrianglesAt returns how many triangles [Hierarchy.Cut] gives for a tolerance.
func (h *Hierarchy) TrianglesAt(tolerance float64) (count int) {
	h.eachInCut(tolerance, func(_ *Group, c *Cluster) { count += int(c.Triangles) })
	return count
}

// eachInCut visits the clusters of a cut, group by group. A tolerance that is not a number counts as 0.
func (h *Hierarchy) eachInCut(tolerance float64, visit func(*Group, *Cluster)) {
	refined := func(g *Group) bool { return !(float64(g.Distance) <= min(tolerance, math.MaxFloat32)) }
	for i := range h.Groups {
		g := &h.Groups[i]
		if !refined(g) {
			continue
		}
		clusters := h.ClustersOf(g)
		for j := range clusters {
			if c := &clusters[j]; c.Source == NoSource || !refined(&h.Groups[c.Source]) {
				visit(g, c)
			}
		}
	}
}
