package scarp

import (
	"cmp"
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/internal/vec"
)

// untiledFrame is describeFrame for a picture that must fit in one texture.
func (r *Renderer) untiledFrame(s *Scene, view View, width, height int) (*pass.Frame, error) {
	if min(width, height) < 1 || max(width, height) > gpu.MaxTextureSize {
		return nil, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side", width, height, gpu.MaxTextureSize)
	}
	return r.describeFrame(s, view, width, height)
}

// describeFrame validates a scene, and returns it in the form that the passes take. The result lasts until the next call.
func (r *Renderer) describeFrame(s *Scene, view View, width, height int) (*pass.Frame, error) {
	if err := s.validateFrame(); err != nil {
		return nil, err
	}
	viewNumber, err := views.Find(string(view))
	if err != nil {
		return nil, err
	}
	f := &r.frame
	clear(f.Objects[min(len(s.Objects), len(f.Objects)):]) // so that meshes that have left the scene can be collected
	clear(f.Scatter)
	downwind := vec.Bearing(s.Wind.Azimuth, 0).Scale(-s.Wind.Speed)
	*f = pass.Frame{
		Request: gpuscene.Request{
			Terrain: s.Terrain, Objects: appendObjects(f.Objects[:0], s.Objects), Scatter: f.Scatter[:0], Lightmap: s.Lightmap, TextureMB: s.Render.TextureMB,
			Wind: gpuscene.Wind{Velocity: [2]float64{downwind.X, downwind.Z}, Time: s.Time}, GeometryMB: cmp.Or(s.Render.GeometryMB, defaultGeometryMB),
			Detail: gpuscene.Detail{Camera: s.Camera.resolve(width, height), Tessellation: s.Tessellation, Culling: s.Culling},
		},
		Settings: pass.Settings{
			ViewNumber: viewNumber, SunShadows: s.Sun.Shadows, Sky: s.Sky,
			ShadowResolution: s.Shadows.Resolution, Cascades: s.Shadows.Cascades,
			OcclusionStrength: s.Occlusion.Strength, OcclusionRadius: s.Occlusion.Radius,
			Forward: s.Render.Path == Forward, Antialias: s.Render.Antialias, Transparent: s.Render.Transparent, BlendLayers: s.Render.BlendLayers,
			WireColor: s.Wireframe.Color, WireThickness: s.Wireframe.Thickness, WireSmoothing: s.Wireframe.Smoothing,
		},
		ToSun: vec.Bearing(s.Sun.Azimuth, s.Sun.Elevation), Lights: f.Lights[:0], Samples: 1,
		ComputeRaster: s.Render.Rasteriser != HardwareRasteriser, ChooseRaster: s.Render.Rasteriser == AutoRasteriser,
	}
	for _, scatter := range s.Scatter {
		f.Scatter = append(f.Scatter, (*gpuscene.Scatter)(scatter))
	}
	for _, l := range s.Lights {
		f.Lights = append(f.Lights, light.New(light.Settings[LightKind](l)))
	}
	return f, nil
}

func appendObjects(to []*gpuscene.Object, objects []*Object) []*gpuscene.Object {
	for _, object := range objects {
		to = append(to, (*gpuscene.Object)(object))
	}
	return to
}
