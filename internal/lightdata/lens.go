package lightdata

import "math"

// Lens crowds a wide ground's texels around the things that stand on it. It has a part for each axis, and takes
// even coordinates, from 0 to [MaxSide], to texels: Lens in wgsl/gpuscene/lightmap/lens.wgsl.
type Lens struct {
	Offset, Gain             [2]float32
	Bulge, Centre, Sharpness [2]float32
}

// Texel returns where a coordinate along an axis lies.
func (l *Lens) Texel(axis int, even float64) float64 {
	bulge := float64(l.Bulge[axis]) * math.Atan((even-float64(l.Centre[axis]))*float64(l.Sharpness[axis]))
	return float64(l.Offset[axis]) + float64(l.Gain[axis])*even + bulge
}

// What a bake's lens is for. Object i is FocusObject + i.
const (
	FocusNothing = iota
	FocusTerrain
	FocusObject
)
