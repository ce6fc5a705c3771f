package bake

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/vec"
)

// lamps returns a job for the sun, which may be a photographed sky's, and for each lamp, as the renderer has them.
func (t *tracer) lamps() (jobs []job) {
	toSun, sunlight := t.sky.Sun()
	lights := []light.Light{light.Sun(toSun, sunlight, t.scene.Sun.Shadows)}
	for _, l := range t.scene.Lights {
		lights = append(lights, light.New(light.Settings[scarp.LightKind](l)))
	}
	for _, lamp := range lights {
		if lamp.Color == (vec.V3{}) {
			continue
		}
		c := lamp.Constants(t.origin)
		j := job{Position: c.Position, Range: c.Range, Color: c.Color, ConeScale: c.ConeScale, Axis: c.Axis, ConeOffset: c.ConeOffset}
		if lamp.Shadows {
			j.Shadows = 1
		}
		jobs = append(jobs, j)
	}
	return jobs
}
