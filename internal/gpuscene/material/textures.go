package gpumaterial

import (
	"fmt"
	"image"
	"maps"
	"math/bits"
	"reflect"
	"slices"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// Larger images are scaled down, and so are all of them once the top mips of one array have too many texels together.
const (
	maxTextureSide = 2048
	maxHeightSide  = 4096
	maxTexels      = 8 * maxTextureSide * maxTextureSide
)

// mapSizes is MapSizes in wgsl/gpuscene/material/table.wgsl.
type mapSizes struct {
	Heights    [2]float32
	HeightSide float32
	Side       float32
}

// needs is what some materials ask of the texture arrays.
type needs struct {
	list       []layer // the sets' main layers come first, and have the same numbers in the arrays of heights
	seeThrough map[*material.Set]bool
	fine       bool // heights keep all their bits, for slopes or for the exact mode
	peaks      bool
}

func needsOf(materials []material.Material) (needs, error) {
	n, seen := needs{seeThrough: map[*material.Set]bool{}}, map[layer]bool{}
	var others []layer
	add := func(list *[]layer, l layer) {
		if !seen[l] {
			*list, seen[l] = append(*list, l), true
		}
	}
	for i := range materials {
		m := &materials[i]
		for _, set := range setsOf(m) {
			if set == nil {
				continue
			}
			add(&n.list, layer{set: set})
			if readsOpacity(m, set) || set.Emission != nil || set.DetailMask != nil {
				add(&others, layer{set: set, part: extraMaps})
			}
			if hasDetail(set) {
				add(&others, layer{set: set, part: detailMaps})
			}
			n.seeThrough[set] = n.seeThrough[set] || readsOpacity(m, set)
			n.peaks = n.peaks || m.Parallax.Mode == material.ParallaxExact
			n.fine = n.fine || n.peaks || isSloped(m, set)
		}
		if m.Surface == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(m.Surface.Textures)) {
			texture := m.Surface.Textures[name]
			if texture.Image == nil || !reflect.TypeOf(texture.Image).Comparable() {
				return n, fmt.Errorf("%s: texture %s needs a pointer to an image", m.Surface.File.Path, name)
			}
			add(&others, layer{texture: texture})
		}
	}
	n.list = append(n.list, others...)
	return n, nil
}

// setsOf returns the sets of a material's sides and of its top.
func setsOf(m *material.Material) [2]*material.Set {
	if m.Top == nil {
		return [2]*material.Set{m.Textures, m.Textures}
	}
	return [2]*material.Set{m.Textures, m.Top}
}

func hasDetail(s *material.Set) bool {
	return s != nil && (s.DetailAlbedo != nil || s.DetailNormal != nil)
}

func readsOpacity(m *material.Material, s *material.Set) bool {
	return m.Alpha.Mode != material.AlphaOpaque && (s.Opacity != nil || s.Albedo != nil)
}

// textures is the palette's arrays on the GPU.
type textures struct {
	needs
	layers  map[layer]int
	reliefs []relief // of each set

	sizes                      mapSizes
	colour, data, height, tops *gpu.Texture
}

func (t *textures) meets(n needs) bool {
	return (t.fine || !n.fine) && (t.peaks || !n.peaks) && !slices.ContainsFunc(n.list, func(l layer) bool {
		_, held := t.layers[l]
		return !held || (n.seeThrough[l.set] && !t.seeThrough[l.set])
	})
}

// measure returns the side of the colour and data arrays, and the size of the heights. Those keep the size of the
// largest map, whatever it is, since resampling would shave the peaks off the true surface.
func (n needs) measure() (side int, heights image.Point, sets int) {
	side, heights = 1, image.Pt(1, 1)
	for _, l := range n.list {
		for _, img := range l.images() {
			side = max(side, img.Bounds().Dx(), img.Bounds().Dy())
		}
		if l.set != nil && l.part == mainMaps {
			size := heightSizeOf(l.set)
			heights, sets = image.Pt(max(heights.X, size.X), max(heights.Y, size.Y)), sets+1
		}
	}
	for side = min(1<<bits.Len(uint(side-1)), maxTextureSide); len(n.list)*side*side > maxTexels; {
		side /= 2
	}
	for heights = image.Pt(min(heights.X, maxHeightSide), min(heights.Y, maxHeightSide)); sets*heights.X*heights.Y > maxTexels; {
		heights = heights.Add(image.Pt(1, 1)).Div(2)
	}
	return side, heights, sets
}

func newTextures(scope *gpu.Scope, n needs) (textures, error) {
	t := textures{needs: n, layers: map[layer]int{}}
	if len(n.list) > MaxSets {
		return t, fmt.Errorf("the scene needs %d layers of textures, and %d is the most", len(n.list), MaxSets)
	}
	side, size, sets := n.measure()
	t.sizes = mapSizes{[2]float32{float32(size.X), float32(size.Y)}, float32(min(size.X, size.Y)), float32(side)}
	array := func(label string, size image.Point, layers int, format gpu.Format) *gpu.Texture {
		return scope.Texture(gpu.TextureSpec{Label: label, Width: size.X, Height: size.Y, Layers: max(layers, 1), Mips: mipCount(size), Format: format})
	}
	t.colour = array("albedo maps", image.Pt(side, side), len(n.list), gpu.RGBA8sRGB)
	t.data = array("normal maps", image.Pt(side, side), len(n.list), gpu.RGBA8)
	t.height = array("height maps", size, sets, map[bool]gpu.Format{false: gpu.R16F, true: gpu.RG16F}[n.fine])
	if t.tops = t.height; n.peaks { // else nothing reads it
		t.tops = array("peak maps", size, sets, gpu.R16F)
	}
	if err := scope.Err(); err != nil {
		return t, err
	}

	prepared, heights, peaks := make([]texels, len(n.list)), make([][][]byte, len(n.list)), make([][][]byte, len(n.list))
	t.reliefs = make([]relief, sets)
	parallel.For(len(n.list)+sets, func(job int) {
		if job < len(n.list) {
			l := n.list[job]
			prepared[job] = l.texels(side, l.part == mainMaps && n.seeThrough[l.set])
			return
		}
		i := job - len(n.list)
		t.reliefs[i] = newRelief(heightsOf(n.list[i].set, size))
		heights[i] = heightMips(t.reliefs[i].heights, n.fine)
		if n.peaks {
			peaks[i] = peakMips(t.reliefs[i].heights)
		}
	})
	for i, l := range n.list {
		t.layers[l] = i
		write := func(texture *gpu.Texture, mips [][]byte) {
			for mip, bytes := range mips {
				scope.Fail(texture.Write(mip, i, bytes))
			}
		}
		write(t.colour, prepared[i].colour)
		write(t.data, prepared[i].data)
		write(t.height, heights[i])
		write(t.tops, peaks[i])
	}
	return t, scope.Err()
}
