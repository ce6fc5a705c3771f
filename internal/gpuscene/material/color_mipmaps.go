package gpumaterial

import (
	"image"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/parallel"
)

// mips returns a layer's texels for each mip of the colour array and of the data array. Colours are filtered in linear light.
//
// If the set's opacity is read, transparent texels hardly count in the albedo. Otherwise a distant leaf would take on the colour
// of the background around it.
func (l layer) mips(size image.Point, opacityRead bool) (color, data [][]byte) {
	const (
		rgb       = 3    // the channels that are sRGB
		minWeight = 1e-3 // so that a region that is all transparent keeps a colour
	)
	resize := func(p plane.Plane, mip int) plane.Plane {
		if len(p.Values) == 1 {
			return p
		}
		to := mipSize(size, mip)
		return p.Resized(to.X, to.Y)
	}
	weight := plane.Filled(1)
	if opacityRead && l.group == mainMaps && l.set.Albedo != nil {
		weight = opacityOf(l.set)
		mapValues(weight, func(alpha float32) float32 { return alpha + minWeight })
	}
	// The weights apply at the images' own size, which is the greater if mips are left out.
	own := l.size(opacityRead)
	if len(weight.Values) > 1 {
		weight = weight.Resized(own.X, own.Y)
	}
	var weights []plane.Plane
	for mip, level := 0, weight; mip < mipCount(size); mip++ {
		level = resize(level, mip)
		bytes := 4 * area(mipSize(size, mip))
		color, data, weights = append(color, make([]byte, bytes)), append(data, make([]byte, bytes)), append(weights, level)
	}
	c := 0
	l.channels(opacityRead, func(planes ...plane.Plane) {
		for _, p := range planes {
			if c < rgb && l.group == mainMaps && opacityRead {
				p = weighted(p, weight)
			}
			for mip := range color {
				parallel.Yield()
				p = resize(p, mip)
				if c < rgb {
					encodeColor(color[mip][c:], p.Values, weights[mip].Values)
				} else {
					encodeLinear([2][]byte{color[mip], data[mip]}[c/4][c%4:], p.Values)
				}
			}
			c++
		}
	})
	return color, data
}

// weighted returns the product of two planes, and may overwrite the first. The weights are constant, or at least as large.
func weighted(p, weights plane.Plane) plane.Plane {
	if len(weights.Values) > 1 {
		p = p.Resized(weights.Width, weights.Height)
	}
	mask := indexMask(weights.Values)
	for i := range p.Values {
		p.Values[i] *= weights.Values[i&mask]
	}
	return p
}

// indexMask returns a mask for a texel's index, in a list that has one number for all texels or one for each.
func indexMask(values []float32) int {
	if len(values) == 1 {
		return 0
	}
	return -1
}

// encodeColor sets every fourth byte to a value over its weight, in sRGB.
func encodeColor(bytes []byte, values, weights []float32) {
	_, toSRGB := srgbTables()
	valueMask, weightMask := indexMask(values), indexMask(weights)
	for i := 0; 4*i < len(bytes); i++ {
		value := values[i&valueMask] / weights[i&weightMask]
		if value > 1 { // not min, which in WebAssembly is a call
			value = 1
		}
		bytes[4*i] = toSRGB[int(value*(linearSteps-1)+0.5)]
	}
}

// encodeLinear is like [encodeColor], for data.
func encodeLinear(bytes []byte, values []float32) {
	mask := indexMask(values)
	for i := 0; 4*i < len(bytes); i++ {
		bytes[4*i] = byte(values[i&mask]*255 + 0.5)
	}
}

// linearSteps is enough for every 8-bit sRGB value to survive the round trip through the tables.
const linearSteps = 8192

// srgbTables returns the linear value of each sRGB byte, and the byte that is nearest in linear light to each linear step.
var srgbTables = sync.OnceValues(func() (*[256]float32, *[linearSteps]byte) {
	var toLinear [256]float32
	var toSRGB [linearSteps]byte
	for i := range toLinear {
		toLinear[i] = float32(srgb.Decode(float64(i) / 255))
	}
	code := 0
	for i := range toSRGB {
		for code < 255 && float32(i)/(linearSteps-1) > (toLinear[code]+toLinear[code+1])/2 {
			code++
		}
		toSRGB[i] = byte(code)
	}
	return &toLinear, &toSRGB
})
