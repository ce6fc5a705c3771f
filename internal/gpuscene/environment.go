package gpuscene

import (
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// Environment brings the sky, the air and the sun's light in line with some settings. It fails the recording, and returns nil, on an error.
// A user that draws nothing lit need not call it.
func (s *Scene) Environment(c *gpu.Commands, r *Request, settings *sky.Settings, toSun vec.V3) *environment.Environment {
	e, err := s.environment.Get(s.device,
		func(e *environment.Environment) bool { return e.Fits(settings.Image) },
		func(scope *gpu.Scope) (*environment.Environment, error) {
			return environment.New(scope, settings.Image), nil
		})
	if err != nil {
		c.Fail(err)
		return nil
	}
	view := environment.View{ToSun: toSun, Eye: r.Camera.Eye}
	if r.Terrain != nil {
		view.MinAltitude, view.MaxAltitude = r.Terrain.Altitudes()
		view.Diagonal = math.Hypot(r.Terrain.Extent())
	}
	e.Update(c, *settings, view)
	return e
}
