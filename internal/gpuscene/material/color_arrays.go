package gpumaterial

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

// colorTexelBytes is the size of a texel of the colour array and one of the data array.
const colorTexelBytes = 8

// colorArrays is all of a table's layers on the GPU. Each has the same place in both arrays.
type colorArrays struct {
	packing
	dropped     []int // how many of each layer's finest mips are left out
	color, data *gpu.Texture
}

func newColorArrays(scope *gpu.Scope, r *requirements, dropped []int, maxBytes int64) *colorArrays {
	sizes := make([]image.Point, len(r.layers))
	for i, size := range r.layerSizes {
		sizes[i] = mipSize(size, dropped[i])
	}
	a := &colorArrays{packing: pack(sizes, r.terrainLayers, maxBytes/colorTexelBytes), dropped: slices.Clone(dropped)}
	a.color, a.data = a.newTexture(scope, "albedo maps", gpu.RGBA8sRGB), a.newTexture(scope, "normal maps", gpu.RGBA8)
	uploadAll(scope, len(sizes), func(i int) int64 { return area(r.layerSizes[i]) }, func(i int) func() {
		color, data := r.layers[i].mips(sizes[i], r.opacityRead[r.layers[i].set])
		return func() {
			a.write(scope, a.color, i, color)
			a.write(scope, a.data, i, data)
		}
	})
	return a
}
