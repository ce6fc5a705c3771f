package gpumaterial

import (
	"image"
	"math"
)

// DefaultTextureMB is the memory for a table's maps, in MiB, unless [Options] say otherwise. It suits a laptop's GPU.
const DefaultTextureMB = 1024

// reduction chooses how many of each map's finest mips to leave out, so that all fit in a budget.
//
// A map's surplus is the logarithm to base 2 of its width over the width that is needed, and falls by 1 with each mip that is dropped.
// Every map drops mips until its surplus is under a common threshold, which is as high as the budget allows.
// So the mips that are not needed go first, and then the others evenly.
type reduction struct {
	texels    [][]int64 // of each map, by how many mips it drops
	maxTexels int64
	surplus   []float64 // of each map with all its mips, from 0 to maxMips
	dropped   []int
}

func newReduction(sizes []image.Point, maxTexels int64) *reduction {
	const (
		minSide   = 16  // a smaller map saves next to nothing
		spareRows = 256 // of a square array, for the rows of tiles that are partly filled
	)
	r := &reduction{
		texels: make([][]int64, len(sizes)), surplus: make([]float64, len(sizes)), dropped: make([]int, len(sizes)),
		maxTexels: maxTexels - int64(spareRows*math.Sqrt(float64(max(maxTexels, 0)))),
	}
	for i, size := range sizes {
		for mip := 0; mip == 0 || max(size.X, size.Y)>>mip >= minSide; mip++ {
			r.texels[i] = append(r.texels[i], packedTexels(mipSize(size, mip)))
		}
	}
	return r
}

// choose sets the mips to drop from the surpluses, and returns the threshold, which it finds by bisection. It allocates nothing.
func (r *reduction) choose() float64 {
	const steps = 16
	fits, exceeds := -float64(maxMips), float64(maxMips+1)
	for range steps {
		if middle := (fits + exceeds) / 2; r.dropTo(middle) <= r.maxTexels {
			fits = middle
		} else {
			exceeds = middle
		}
	}
	r.dropTo(fits)
	return fits
}

// dropTo sets the mips to drop for a threshold, and returns the texels that are left.
func (r *reduction) dropTo(threshold float64) (total int64) {
	const largerFirst = 0.002 // added to a surplus for each mip, so that among equals the larger maps drop first
	for i, texels := range r.texels {
		surplus := r.surplus[i] + largerFirst*float64(len(texels))
		r.dropped[i] = min(max(int(math.Floor(surplus-threshold))+1, 0), len(texels)-1)
		total += texels[r.dropped[i]]
	}
	return total
}

// textureBudget is how a table shares out its memory.
type textureBudget struct {
	heightSizes []image.Point
	heights     packing
	colorBytes  int64      // what the heights leave
	fullBytes   int64      // of all the arrays, with no mip dropped
	colors      *reduction // nil if no layer need drop a mip
}

// shareBudget serves the heights first. They are the shape, so their sizes must not depend on the view.
// They drop mips only if they alone would take more than their share, and then the largest do first.
func shareBudget(r *requirements, bytes int64) textureBudget {
	const heightShare = 0.75
	colorsWithin := func(bytes int64) int64 {
		p := pack(r.layerSizes, r.terrainLayers, bytes/colorTexelBytes)
		return p.texels() * colorTexelBytes
	}
	allowed := max(int64(heightShare*float64(bytes)), bytes-colorsWithin(0))
	heights, heightBytes := r.packHeights(r.heightSizes, allowed)
	b := textureBudget{heightSizes: r.heightSizes, heights: heights, fullBytes: heightBytes + colorsWithin(bytes-heightBytes)}
	if heightBytes > allowed {
		texelBytes, perSet := r.heightLayout()
		reduced := newReduction(r.heightSizes, allowed/texelBytes/int64(perSet))
		for i, size := range r.heightSizes {
			reduced.surplus[i] = math.Log2(float64(area(size))) / 2
		}
		reduced.choose()
		b.heightSizes = nil
		for i, size := range r.heightSizes {
			b.heightSizes = append(b.heightSizes, mipSize(size, reduced.dropped[i]))
		}
		b.heights, heightBytes = r.packHeights(b.heightSizes, allowed)
	}
	b.colorBytes = bytes - heightBytes
	if colorsWithin(b.colorBytes) > b.colorBytes {
		b.colors = newReduction(r.layerSizes, b.colorBytes/colorTexelBytes)
		b.colors.choose()
	}
	return b
}
