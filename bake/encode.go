package bake

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/bake/internal/filter"
	"github.com/scarp3d/scarp/internal/codec/half"
	"github.com/scarp3d/scarp/internal/scenehash"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/lightmap"
)

// encode puts a finished image in its stored form, with its layout and the hashes that tie it to the scene.
func encode(scene *scarp.Scene, layout *atlas.Layout, image *filter.Image) *lightmap.Lightmap {
	b := storedbake.Bake{Width: image.Width, Height: image.Height, Faces: layout.Faces, Scene: scenehash.Of(scene)}
	b.Radiance, b.Gradient = encodeLight(image.Cells)
	if w := layout.Warp; w != nil {
		b.Warp, b.WarpTarget = w.Curve, uint32(w.Target)
	}
	if layout.Terrain != nil {
		b.Terrain = layout.Terrain.Terrain
		b.Terrain.Key = storedbake.TerrainKey(scene.Terrain)
	}
	keys := storedbake.ObjectKeys{}
	narrow := func(p [2]int) [2]uint16 { return [2]uint16{uint16(p[0]), uint16(p[1])} }
	for _, o := range layout.Objects {
		b.Objects = append(b.Objects, storedbake.Object{
			Key: keys.Of(o.Mesh, o.Transform), First: uint32(o.FirstFace), Faces: uint32(len(o.Shape.Mesh.Faces)),
			Front: narrow(o.Origins[0]), Back: narrow(o.Origins[1]),
		})
	}
	return (*lightmap.Lightmap)(storedbake.Wrap(b))
}

// encodeLight converts to half floats. A cell whose luminance is not positive and finite becomes black.
func encodeLight(cells []trace.TexelLight) (radiance, gradient [][4]uint16) {
	const (
		// For a direction d, a radiance of 1 + a·d has a moment of a/4, and an irradiance that changes with the normal by 2a/3.
		gradientPerMoment = 8.0 / 3
		signBit           = 0x8000 // cleared, since a stored radiance may not be -0
	)
	radiance, gradient = make([][4]uint16, len(cells)), make([][4]uint16, len(cells))
	for i := range cells {
		light := &cells[i]
		luminance := light.Luminance()
		if !(luminance > 0 && luminance < math.MaxFloat32) {
			continue
		}
		for k := range 3 {
			radiance[i][k] = half.From(max(light[k], 0)) &^ signBit
			gradient[i][k] = half.From(gradientPerMoment * min(max(light[3+k]/luminance, -1), 1))
		}
	}
	return radiance, gradient
}
