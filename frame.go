package scarp

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/vec"
)

func init() {
	render.FrameOf = func(scene any) (f render.Frame, err error) {
		err = describe(&f, scene.(*Scene), Shaded, 1280, 720)
		return f, err
	}
}

// describe checks a scene, and fills a frame with it as the passes take it. The frame's lists are used again.
func describe(f *render.Frame, s *Scene, view View, width, height int) error {
	if err := s.validateFrame(); err != nil {
		return err
	}
	clear(f.Objects[min(len(s.Objects), len(f.Objects)):]) // lets go of the meshes that have left
	*f = render.Frame{
		Objects: f.Objects[:0], Lamps: f.Lamps[:0],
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
	return nil
}

// frame describes a picture that is drawn whole. The result lasts until the next call.
func (r *Renderer) frame(s *Scene, view View, width, height int) (*render.Frame, error) {
	if min(width, height) < 1 || max(width, height) > gpu.MaxTextureSize {
		return nil, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side", width, height, gpu.MaxTextureSize)
	}
	r.settings, r.earlier = s.Tessellation, nil
	return &r.asked, describe(&r.asked, s, view, width, height)
}
