package storedbake

import "math"

// Warp concentrates the texels of a wide ground around the objects that stand on it. On each axis it maps linear
// coordinates, which run evenly over the ground from 0 to at most [MaxSide], to texels. The map is a straight line
// plus an arctangent, which is steepest at Centre. It matches LightmapWarp in wgsl/gpuscene/lightmap/warp.wgsl.
type Warp struct {
	Offset, Scale                [2]float32 // of the line
	Amplitude, Centre, Sharpness [2]float32 // of the arctangent
}

// Apply converts a linear coordinate along an axis to texels.
func (w *Warp) Apply(axis int, linear float64) float64 {
	bend := float64(w.Amplitude[axis]) * math.Atan((linear-float64(w.Centre[axis]))*float64(w.Sharpness[axis]))
	return float64(w.Offset[axis]) + float64(w.Scale[axis])*linear + bend
}

// The values of Bake.WarpTarget. Object i is WarpFirstObject + i.
const (
	WarpNothing = iota
	WarpTerrain
	WarpFirstObject
)
