package gpumaterial

import (
	"fmt"
	"image"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// mapSizes is MapSizes in wgsl/gpuscene/material/table.wgsl.
type mapSizes struct {
	Heights        [2]float32
	HeightsMinSide float32
	ColorSide      float32
}

// textureArrays is the maps of all of a table's materials.
type textureArrays struct {
	builtFor   requirements
	indices    map[layer]int
	heightMaps []heightMap // on the CPU, for each set

	sizes                            mapSizes
	color, data, heights, maxHeights *gpu.Texture
}

func newTextureArrays(scope *gpu.Scope, r requirements) (*textureArrays, error) {
	if len(r.layers) > maxLayers {
		return nil, fmt.Errorf("the scene needs %d layers of textures, and %d is the most", len(r.layers), maxLayers)
	}
	array := func(label string, size image.Point, layers int, format gpu.Format) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{Label: label, Width: size.X, Height: size.Y, Layers: max(layers, 1), Mips: mipCount(size), Format: format})
	}
	side, heightSize, heightFormat := r.colorSide(), r.heightSize(), gpu.R16F
	if r.preciseHeights {
		heightFormat = gpu.RG16F
	}
	a := &textureArrays{
		builtFor: r, indices: map[layer]int{}, heightMaps: make([]heightMap, r.sets),
		sizes:   mapSizes{[2]float32{float32(heightSize.X), float32(heightSize.Y)}, float32(min(heightSize.X, heightSize.Y)), float32(side)},
		color:   array("albedo maps", image.Pt(side, side), len(r.layers), gpu.RGBA8sRGB),
		data:    array("normal maps", image.Pt(side, side), len(r.layers), gpu.RGBA8),
		heights: array("height maps", heightSize, r.sets, heightFormat),
	}
	a.maxHeights = a.heights // fills the binding while no shader reads it
	if r.maxMipmaps {
		a.maxHeights = array("maximum heights", heightSize, r.sets, gpu.R16F)
	}
	if err := scope.Err(); err != nil {
		return nil, err
	}
	a.upload(scope, side, heightSize)
	return a, scope.Err()
}

// upload makes the mips of every layer in parallel, and writes them.
func (a *textureArrays) upload(scope *gpu.Scope, side int, heightSize image.Point) {
	r := &a.builtFor
	mips := make([]struct{ color, data, heights, maxHeights [][]byte }, len(r.layers))
	parallel.For(len(r.layers)+r.sets, func(job int) {
		if job < len(r.layers) {
			l := r.layers[job]
			mips[job].color, mips[job].data = l.mips(side, r.alphaWeighted[l.set])
			return
		}
		i := job - len(r.layers)
		heights := heightsOf(r.layers[i].set, heightSize)
		a.heightMaps[i], mips[i].heights = newHeightMap(heights), heightMips(heights, r.preciseHeights)
		if r.maxMipmaps {
			mips[i].maxHeights = maxMipmap(heights)
		}
	})
	for i, l := range r.layers {
		a.indices[l] = i
		write := func(texture *gpu.Texture, levels [][]byte) {
			for level, texels := range levels {
				scope.Fail(texture.Write(level, i, texels))
			}
		}
		write(a.color, mips[i].color)
		write(a.data, mips[i].data)
		write(a.heights, mips[i].heights)
		write(a.maxHeights, mips[i].maxHeights)
	}
}

// satisfy reports whether the arrays have at least what is required.
func (a *textureArrays) satisfy(r requirements) bool {
	have := &a.builtFor
	missing := func(l layer) bool {
		_, present := a.indices[l]
		return !present || (r.alphaWeighted[l.set] && !have.alphaWeighted[l.set])
	}
	return (have.preciseHeights || !r.preciseHeights) && (have.maxMipmaps || !r.maxMipmaps) && !slices.ContainsFunc(r.layers, missing)
}

// indexOf returns a layer's index, or layerNoMaps.
func (a *textureArrays) indexOf(l layer) uint32 {
	if index, ok := a.indices[l]; ok {
		return uint32(index)
	}
	return layerNoMaps
}

func (a *textureArrays) heightMapOf(set *material.Set) *heightMap {
	return &a.heightMaps[a.indices[layer{set: set}]]
}
