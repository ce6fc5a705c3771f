package scarp

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/vec"
)

func init() {
	render.FrameOf = func(scene any) (render.Frame, error) { return frameOf(scene.(*Scene), Shaded, 1280, 720) }
}

// frameOf checks a scene, and returns it as the passes take it.
func frameOf(s *Scene, view View, width, height int) (render.Frame, error) {
	if err := s.validateFrame(); err != nil {
		return render.Frame{}, err
	}
	f := render.Frame{
		Geometry: s.Camera.geometry(width, height), Terrain: s.Terrain, View: string(view),
		Sun: vec.Bearing(s.Sun.Azimuth, s.Sun.Elevation), Shadows: s.Sun.Shadows, Sky: s.Sky, Lightmap: s.Lightmap,
		ShadowSide: s.Shadows.Resolution, Cascades: s.Shadows.Cascades,
		OcclusionStrength: s.Occlusion.Strength, OcclusionRadius: s.Occlusion.Radius,
		ForwardPath: s.Render.Path == Forward, ComputeRaster: s.Render.Rasteriser == ComputeRasteriser,
		Antialias: s.Render.Antialias, Transparent: s.Render.Transparent,
		BlendLayers: s.Render.BlendLayers, Samples: 1,
		WireColor: s.Wireframe.Color, WireThickness: s.Wireframe.Thickness, WireSmoothing: s.Wireframe.Smoothing,
	}
	f.Tessellation, f.Culling = s.Tessellation, s.Culling
	for _, object := range s.Objects {
		f.Objects = append(f.Objects, render.Object(*object))
	}
	for _, light := range s.Lights {
		f.Lamps = append(f.Lamps, light.lamp())
	}
	return f, nil
}

// frame is frameOf for a picture that is drawn whole.
func (r *Renderer) frame(s *Scene, view View, width, height int) (render.Frame, error) {
	if min(width, height) < 1 || max(width, height) > gpu.MaxTextureSize {
		return render.Frame{}, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side", width, height, gpu.MaxTextureSize)
	}
	r.settings, r.earlier = s.Tessellation, nil
	return frameOf(s, view, width, height)
}
