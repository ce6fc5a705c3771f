// Package impostor makes a mesh's octahedral impostor (Brucks 2018): pictures of it from all round, each on a quad of its own.
// The result is an ordinary mesh with one cut-out material, of which a renderer draws the quad that faces the view most nearly.
package impostor

import (
	"image"
	"math"

	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

// Side is the number of views along a side of the octahedral map.
const Side = 8

const (
	viewTexels = 64 // along a side of one view's tile
	margin     = 1  // empty texels around a view, so that filtering does not reach the next
)

// Bake returns the impostor of a valid mesh, whose materials are indexed as an object's are.
//
// Face row*Side+column is the view from the direction that the middle of that cell has in an octahedral map about +Y
// (Cigolle et al. 2014), with columns along X and rows along Z. Its quad passes through the centre and bounds that view's outline.
func Bake(m *mesh.Mesh, materials []material.Material, centre vec.V3) (*mesh.Mesh, material.Material) {
	source := newSource(m, materials, centre)
	views := make([]view, Side*Side)
	parallel.For(len(views), func(i int) { views[i].rasterise(source, direction(i)) })

	bounds := image.Rect(0, 0, Side*viewTexels, Side*viewTexels)
	maps := atlas{albedo: image.NewNRGBA(bounds), normal: image.NewNRGBA(bounds), occlusion: image.NewGray(bounds)}
	parallel.For(len(views), func(i int) { maps.shade(source, views, i) })

	quads := &mesh.Mesh{Name: m.Name, HasUV: true}
	for i := range views {
		appendQuad(quads, &views[i], i, centre)
	}
	result := material.New(&material.Set{Albedo: maps.albedo, Normal: maps.normal, Occlusion: maps.occlusion})
	result.Mapping, result.Alpha.Mode, result.Cull = material.MappingUV, material.AlphaCutout, material.CullNone
	result.Relief, result.Variation = 0, 0
	source.averageInto(&result)
	return quads, result
}

// direction returns the unit vector towards a view's eye.
func direction(view int) vec.V3 {
	x, z := (float64(view%Side)+0.5)/Side*2-1, (float64(view/Side)+0.5)/Side*2-1
	y := 1 - math.Abs(x) - math.Abs(z)
	if y < 0 {
		x, z = math.Copysign(1-math.Abs(z), x), math.Copysign(1-math.Abs(x), z)
	}
	return vec.V3{X: x, Y: y, Z: z}.Unit()
}

func appendQuad(quads *mesh.Mesh, v *view, index int, centre vec.V3) {
	first := uint32(len(quads.Vertices))
	for _, corner := range [4][2]float64{{0, 1}, {1, 1}, {1, 0}, {0, 0}} {
		tangent := v.right.Float32()
		quads.Vertices = append(quads.Vertices, mesh.Vertex{
			Position: centre.Add(v.unproject(corner[0]*viewTexels, corner[1]*viewTexels, 0)).Float32(),
			Normal:   v.toEye.Float32(),
			Tangent:  [4]float32{tangent[0], tangent[1], tangent[2], 1},
			UV:       [2]float32{float32(float64(index%Side)+corner[0]) / Side, float32(float64(index/Side)+corner[1]) / Side},
			Color:    [4]float32{1, 1, 1, 1},
		})
	}
	quads.Faces = append(quads.Faces, mesh.Face{Corners: [4]uint32{first, first + 1, first + 2, first + 3}, Sides: 4})
}
