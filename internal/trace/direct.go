package trace

import (
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/vec"
)

// lightBatches returns the parameters of the direct kernel for the sun and for each light, leaving out those that are black.
func (t *tracer) lightBatches(lighting *Lighting) (batches []batch) {
	toSun, irradiance := t.sky.Sun()
	for _, l := range append([]light.Light{light.Sun(toSun, irradiance, lighting.SunShadows)}, lighting.Lights...) {
		if l.Color == (vec.V3{}) {
			continue
		}
		c := l.Constants(t.geometry.Origin)
		b := batch{LightPosition: c.Position, LightRange: c.Range, LightColor: c.Color, ConeScale: c.ConeScale, ConeAxis: c.Axis, ConeOffset: c.ConeOffset}
		if l.Shadows {
			b.LightShadows = 1
		}
		batches = append(batches, b)
	}
	return batches
}

// addDirectLight adds to each texel's source what it reflects of some lights.
func (t *tracer) addDirectLight(lights []batch, stage progress.Stage) {
	for i, b := range lights {
		t.dispatchInBatches(t.kernels.direct, b, len(t.geometry.Texels), 1, stage.Part(i, len(lights)))
	}
}
