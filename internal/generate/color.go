package generate

import (
	"math"
	"sync"

	"github.com/scarp3d/scarp/internal/codec/srgb"
)

// color is a linear RGB reflectance.
type color struct{ r, g, b float32 }

func (c color) scaled(k float32) color { return color{c.r * k, c.g * k, c.b * k} }

func (c color) mix(d color, t float32) color {
	return color{lerp(c.r, d.r, t), lerp(c.g, d.g, t), lerp(c.b, d.b, t)}
}

// srgbTable maps evenly spaced linear values to sRGB, finely enough to reach every code.
type srgbTable [4096]uint8

func (t *srgbTable) encode(linear float32) uint8 {
	return t[int(saturate(linear)*float32(len(t)-1)+0.5)]
}

var sharedSRGBTable = sync.OnceValue(func() *srgbTable {
	var t srgbTable
	for i := range t {
		linear := float64(i) / float64(len(t)-1)
		t[i] = toByte(float32(srgb.Encode(linear)))
	}
	return &t
})

func toByte(unit float32) uint8 { return uint8(saturate(unit)*math.MaxUint8 + 0.5) }
