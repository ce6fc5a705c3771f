package gpumaterial

import (
	"sync"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/codec/srgb"
	"github.com/scarp3d/scarp/internal/parallel"
)

// mips returns a layer's texels for each mip of the colour array and of the data array. Colours are filtered in linear light.
//
// If the set's opacity is read, transparent texels hardly count in the albedo. Otherwise a distant leaf would take on the colour
// of the background around it. Only then is the coverage stored.
func (l layer) mips(side int, opacityRead bool) (color, data [][]byte) {
	const (
		rgb       = 3    // the channels that are sRGB
		minWeight = 1e-3 // so that a region that is all transparent keeps a colour
	)
	channels, weight := l.channels(), plane.Filled(1)
	resize := func(p plane.Plane, size int) plane.Plane {
		if len(p.Values) == 1 {
			return p
		}
		return p.Resized(size, size)
	}
	if opacityRead && l.group == extraMaps {
		copy(channels[5:], coverageOf(channels[3]))
	}
	if opacityRead && l.group == mainMaps {
		weight = opacityOf(l.set)[0].Resized(side, side)
		mapValues(weight, func(alpha float32) float32 { return alpha + minWeight })
		for c := range rgb {
			channels[c] = channels[c].Resized(side, side)
			for i, w := range weight.Values {
				channels[c].Values[i] *= w
			}
		}
	}
	for size := side; size >= 1; size /= 2 {
		mips := [2][]byte{make([]byte, 4*size*size), make([]byte, 4*size*size)}
		weight = resize(weight, size)
		for c := range channels {
			parallel.Yield()
			channels[c] = resize(channels[c], size)
			if c < rgb {
				encodeColor(mips[0][c:], channels[c].Values, weight.Values)
			} else {
				encodeLinear(mips[c/4][c%4:], channels[c].Values)
			}
		}
		color, data = append(color, mips[0]), append(data, mips[1])
	}
	return color, data
}

// encodeColor sets every fourth byte to a value over its weight, in sRGB. Each list has one number for all texels,
// or one for each, which is a power of two. A mask indexes both kinds.
func encodeColor(bytes []byte, values, weights []float32) {
	_, toSRGB := srgbTables()
	valueMask, weightMask := len(values)-1, len(weights)-1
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
	mask := len(values) - 1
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
