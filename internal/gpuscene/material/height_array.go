package gpumaterial

import (
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

// heightArray is all of a table's height maps. If there are maximum mipmaps, each is the map after its heights.
type heightArray struct {
	packing
	texture *gpu.Texture
	maps    []heightMap // on the CPU, for each set with heights
}

// heightLayout returns the bytes of a texel of heights, and the maps in the array for each set.
func (r *requirements) heightLayout() (texelBytes int64, mapsPerSet int) {
	switch {
	case r.maxMipmaps:
		return 4, 2
	case r.preciseHeights:
		return 4, 1
	}
	return 2, 1
}

// packHeights places the sets' heights, at some sizes. It also returns the array's bytes.
func (r *requirements) packHeights(sizes []image.Point, maxBytes int64) (packing, int64) {
	texelBytes, perSet := r.heightLayout()
	var all []image.Point
	for _, size := range sizes {
		all = append(all, slices.Repeat([]image.Point{size}, perSet)...)
	}
	p := pack(all, r.terrainHeights*perSet, maxBytes/texelBytes)
	return p, p.texels() * texelBytes
}

func newHeightArray(scope *gpu.Scope, r *requirements, sizes []image.Point, p packing) *heightArray {
	format := gpu.R16F
	if r.preciseHeights {
		format = gpu.RG16F
	}
	_, perSet := r.heightLayout()
	a := &heightArray{p, p.newTexture(scope, "height maps", format), make([]heightMap, len(sizes))}
	uploadAll(scope, len(sizes), func(i int) int64 { return area(r.heightSizes[i]) }, func(i int) func() {
		heights := heightsOf(r.heightSets[i], sizes[i])
		a.maps[i] = newHeightMap(heights)
		maps := [][][]byte{heightMips(heights, r.preciseHeights)}
		if r.maxMipmaps {
			maps = append(maps, maxMipmap(heights))
		}
		return func() {
			for k, mips := range maps {
				a.write(scope, a.texture, i*perSet+k, mips)
			}
		}
	})
	return a
}
