package export

import (
	"maps"
	"slices"

	"github.com/scarp3d/scarp/mesh"
)

// baseThickness is how far the base lies under the terrain's lowest point, over the terrain's longer side.
const baseThickness = 0.02

// edge runs from one position to another.
type edge [2][3]float32

// CloseTerrain drops a wall from the terrain's border to a flat base.
func (b *Builder) CloseTerrain() {
	border, lo, hi := b.terrainBorder()
	floor := float32(lo[1] - baseThickness*max(hi[0]-lo[0], hi[2]-lo[2]))
	middle := [3]float32{float32(lo[0]+hi[0]) / 2, floor, float32(lo[2]+hi[2]) / 2}

	plinth := mesh.DefaultMaterial()
	plinth.Name = "base"
	look := b.add(plinth, look{normals: flatNormals})
	add := func(p, q, r [3]float32) {
		if p != q && q != r && r != p {
			grey := [3]float32{0.3, 0.3, 0.3}
			b.addFlat([3]corner{{position: p, color: grey}, {position: q, color: grey}, {position: r, color: grey}}, look)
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

// terrainBorder returns the terrain's edges that no triangle runs back along, and its bounds.
func (b *Builder) terrainBorder() (border []edge, lo, hi [3]float64) {
	lo, hi = emptyBounds()
	open := map[edge]int{} // faces are sorted by position, so this holds little more than a front
	for _, face := range b.terrain {
		corners := b.mesh.Faces[face].Corners
		for k := range 3 {
			from, to := b.mesh.Vertices[corners[k]].Position, b.mesh.Vertices[corners[(k+1)%3]].Position
			grow(&lo, &hi, from)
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
	}), lo, hi
}
