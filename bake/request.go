package bake

import (
	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
)

// contentsOf returns a scene's surfaces. The baker chooses their detail, so of the scene's tessellation settings
// only the smoothing, which changes their shape, is kept.
func contentsOf(scene *scarp.Scene) *gpuscene.Request {
	r := &gpuscene.Request{Terrain: scene.Terrain, TextureMB: scene.Render.TextureMB}
	for _, object := range scene.Objects {
		r.Objects = append(r.Objects, (*gpuscene.Object)(object))
	}
	r.Tessellation.Smoothing = scene.Tessellation.Smoothing
	return r
}

func lightingOf(scene *scarp.Scene) trace.Lighting {
	lighting := trace.Lighting{Sky: scene.Sky, ToSun: vec.Bearing(scene.Sun.Azimuth, scene.Sun.Elevation), SunShadows: scene.Sun.Shadows}
	for _, l := range scene.Lights {
		lighting.Lights = append(lighting.Lights, light.New(light.Settings[scarp.LightKind](l)))
	}
	return lighting
}
