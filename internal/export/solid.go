package export

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/internal/recentre"
	"github.com/scarp3d/scarp/mesh"
)

// baseThickness is the distance from the terrain's lowest point down to the base, as a fraction of its longer side.
const baseThickness = 0.02

// edge runs from one position to another.
type edge [2][3]float32

// closeTerrain adds vertical walls from the terrain's border down to a flat base, and the base as a fan of triangles.
func (b *modelBuilder) closeTerrain() {
	border, bounds := b.terrainBorder()
	lo, hi := bounds.Lo, bounds.Hi
	floor := float32(lo[1] - baseThickness*max(hi[0]-lo[0], hi[2]-lo[2]))
	middle := [3]float32{float32(lo[0]+hi[0]) / 2, floor, float32(lo[2]+hi[2]) / 2}

	base := mesh.DefaultMaterial()
	base.Name = "base"
	format := b.materials.add(base, vertexFormat{normals: flatNormals})
	add := func(p, q, r [3]float32) {
		if p != q && q != r && r != p {
			grey := [3]float32{0.3, 0.3, 0.3}
			b.welder.addFlat([3]corner{{position: p, color: grey}, {position: q, color: grey}, {position: r, color: grey}}, format)
		}
	}
	for _, e := range border {
		from, to := e[0], e[1]
		underFrom, underTo := [3]float32{from[0], floor, from[2]}, [3]float32{to[0], floor, to[2]}
		add(to, from, underFrom)
		add(to, underFrom, underTo)
		add(underTo, underFrom, middle)
	}
}

// terrainBorder returns the terrain's half-edges that have no twin, in order of position, and its bounds.
func (b *modelBuilder) terrainBorder() (border []edge, bounds recentre.Box) {
	bounds = recentre.Empty()
	open := map[edge]int{} // stays small, because faces are sorted by position and twins soon cancel
	for _, face := range b.terrainFaces {
		corners := b.welder.mesh.Faces[face].Corners
		for k := range 3 {
			from, to := b.welder.mesh.Vertices[corners[k]].Position, b.welder.mesh.Vertices[corners[(k+1)%3]].Position
			bounds.Grow(recentre.Widen(from))
			switch back := (edge{to, from}); open[back] {
			case 0:
				open[edge{from, to}]++
			case 1:
				delete(open, back)
			default:
				open[back]--
			}
		}
	}
	return slices.SortedFunc(maps.Keys(open), func(a, b edge) int {
		return slices.Compare(slices.Concat(a[0][:], a[1][:]), slices.Concat(b[0][:], b[1][:]))
	}), bounds
}
