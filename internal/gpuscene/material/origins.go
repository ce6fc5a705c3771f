package gpumaterial

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
)

// projectionOrigins is the eye's position in the repeats of each material. It is all of a material that depends on the eye,
// and materials of the same scale share one.
type projectionOrigins struct {
	scales  []projectionScale
	indexes []int                          // for each material
	values  [][recordsPerOrigin][4]float32 // Material.origin_u and origin_v, for each scale
}

type projectionScale struct {
	repeats [2]float64 // per metre, along u and v
	period  float64    // in repeats
}

func scaleOf(m *material.Material) projectionScale {
	s := projectionScale{[2]float64{1 / m.TileSize, aspectRatio(m.Textures) / m.TileSize}, 1}
	if m.Hex.Enabled || hasDetailMaps(m.Textures) || hasDetailMaps(m.Top) {
		s.period = TilingPeriod
	}
	return s
}

func originsOf(materials []material.Material) projectionOrigins {
	o, known := projectionOrigins{indexes: make([]int, len(materials))}, map[projectionScale]int{}
	for i := range materials {
		scale := projectionScale{period: 1}
		if m := &materials[i]; m.Textures != nil || m.Top != nil {
			scale = scaleOf(m)
		}
		index, found := known[scale]
		if !found {
			index, o.scales = len(o.scales), append(o.scales, scale)
			known[scale] = index
		}
		o.indexes[i] = index
	}
	return o
}

// update removes whole periods in double precision, so that textures hold still far from the world's origin.
func (o *projectionOrigins) update(eye vec.V3) {
	for i, s := range o.scales {
		for k, perMetre := range s.repeats {
			reduce := func(x float64) float32 { return float32(x*perMetre - s.period*math.Floor(x*perMetre/s.period)) }
			o.values[i][k] = [4]float32{reduce(eye.X), reduce(eye.Y), reduce(eye.Z)}
		}
	}
}
