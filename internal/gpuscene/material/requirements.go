package gpumaterial

import (
	"fmt"
	"image"
	"maps"
	"math/bits"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp/material"
)

// Larger images are scaled down. So are all the layers of an array whose first mips have more than maxArrayTexels together.
const (
	maxColorSide   = 2048
	maxHeightSide  = 4096
	maxArrayTexels = 8 * maxColorSide * maxColorSide
)

// requirements is what some materials need of the texture arrays.
type requirements struct {
	layers         []layer                // the sets' main layers come first, and have the same indices in the arrays of heights
	sets           int                    // how many of the layers are those
	alphaWeighted  map[*material.Set]bool // the sets whose albedo is filtered by its alpha
	preciseHeights bool                   // heights keep 16 bits, for slopes or for exact parallax
	maxMipmaps     bool                   // for exact parallax
}

func requirementsOf(materials []material.Material) (requirements, error) {
	r, seen := requirements{alphaWeighted: map[*material.Set]bool{}}, map[layer]bool{}
	var others []layer
	add := func(list *[]layer, l layer) {
		if !seen[l] {
			*list, seen[l] = append(*list, l), true
		}
	}
	for i := range materials {
		m := &materials[i]
		for _, set := range sideAndTopSets(m) {
			if set == nil {
				continue
			}
			add(&r.layers, layer{set: set})
			if readsOpacity(m, set) || set.Emission != nil || set.DetailMask != nil {
				add(&others, layer{set: set, group: extraMaps})
			}
			if hasDetailMaps(set) {
				add(&others, layer{set: set, group: detailMaps})
			}
			r.alphaWeighted[set] = r.alphaWeighted[set] || readsOpacity(m, set)
			r.maxMipmaps = r.maxMipmaps || m.Parallax.Mode == material.ParallaxExact
			r.preciseHeights = r.preciseHeights || r.maxMipmaps || normalsFromHeights(m, set)
		}
		if m.Surface == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(m.Surface.Textures)) {
			texture := m.Surface.Textures[name]
			if texture.Image == nil || !reflect.TypeOf(texture.Image).Comparable() { // a layer is a map's key
				return r, fmt.Errorf("%s: texture %s needs a pointer to an image", m.Surface.File.Path, name)
			}
			add(&others, layer{texture: texture})
		}
	}
	r.sets, r.layers = len(r.layers), append(r.layers, others...)
	return r, nil
}

// colorSide returns the side of the colour and data arrays, which is a power of two.
func (r *requirements) colorSide() int {
	side := 1
	for _, l := range r.layers {
		for _, img := range l.images() {
			side = max(side, img.Bounds().Dx(), img.Bounds().Dy())
		}
	}
	side = min(1<<bits.Len(uint(side-1)), maxColorSide)
	for len(r.layers)*side*side > maxArrayTexels {
		side /= 2
	}
	return side
}

// heightSize returns the size of the array of heights. It is that of the largest map, and is not rounded to a power of two,
// since resampling would lower the peaks of the true surface.
func (r *requirements) heightSize() image.Point {
	size := image.Pt(1, 1)
	for _, l := range r.layers[:r.sets] {
		own := losslessHeightSize(l.set)
		size = image.Pt(max(size.X, own.X), max(size.Y, own.Y))
	}
	size = image.Pt(min(size.X, maxHeightSide), min(size.Y, maxHeightSide))
	for r.sets*size.X*size.Y > maxArrayTexels {
		size = size.Add(image.Pt(1, 1)).Div(2)
	}
	return size
}
