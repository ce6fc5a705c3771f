package bake

import (
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/vec"
)

// lamps returns a job for the sun, which may be a photographed sky's, and for each lamp, as the renderer has them.
func (t *tracer) lamps() (jobs []job) {
	toSun, sunlight := t.sky.Sun()
	sun := render.Lamp{Axis: toSun.Scale(-1), Color: sunlight, Shadows: t.scene.Sun.Shadows}
	for _, lamp := range append([]render.Lamp{sun}, t.seen.Lamps...) {
		if lamp.Color == (vec.V3{}) {
			continue
		}
		j := job{}
		j.Position, j.Range, j.Color, j.ConeScale, j.Axis, j.ConeOffset = lamp.Shine(t.origin)
		if lamp.Shadows {
			j.Shadows = 1
		}
		jobs = append(jobs, j)
	}
	return jobs
}
