package scarp

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/scarp3d/scarp/internal/framing"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/settings"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Vec3 is a point or a direction, with float64 fields X, Y and Z.
// It has the methods Add, Sub, Scale, Dot, Cross, Len and Unit.
type Vec3 = vec.V3

// Scene is a terrain, objects and lights, with a camera and the settings to draw them by.
//
// Drawing, exporting and baking only read a scene, so several goroutines may do those at once, each on its own device.
// Nothing may change the scene, or what it points to, during such a call.
type Scene struct {
	Terrain *terrain.Terrain // or nil
	Objects []*Object
	Scatter []*Scatter // over the terrain
	Lights  []Light    // besides the sun
	// Lightmap, if not nil, replaces the sky's diffuse light wherever the scene is still as it was baked.
	Lightmap *lightmap.Lightmap

	Time float64 `key:"time" range:"-1e9,1e9" unit:"s" when:"$sway" help:"The scene's clock, which the wind follows"`
	Wind Wind    `key:"wind" when:"$sway"`

	Camera       Camera           `key:"camera"`
	Sun          Sun              `key:"sun"`
	Sky          sky.Settings     `key:"."` // with the air, the exposure and the tone map
	Shadows      ShadowMaps       `key:"shadows" level:"advanced"`
	Occlusion    AmbientOcclusion `key:"ambient_occlusion"`
	Render       Rendering        `key:"render"`
	Tessellation tess.Settings    `key:"tessellation"`
	Culling      tess.Culling     `key:"culling" level:"advanced"`
	Wireframe    Lines            `key:"wireframe" when:"$wireframe_view"`
}

// Sun is the main directional light. The sky's colours follow from its position.
type Sun struct {
	Azimuth   float64 `key:"azimuth" range:"-360,720" unit:"degrees" when:"!$sky_image || from_image=false" help:"Clockwise from north (-Z)"`
	Elevation float64 `key:"elevation" range:"-90,90" unit:"degrees" when:"!$sky_image || from_image=false" help:"Above the horizon"`
	Shadows   bool    `key:"shadows" help:"Whether things cast shadows in its light"`
}

// Lines is the style of the [Wireframe] view's lines.
type Lines struct {
	Color     [3]float64 `key:"color" range:"0,100" help:"Linear red, green and blue"`
	Thickness float64    `key:"thickness" range:"0,32" unit:"px" help:"Width of a line"`
	Smoothing float64    `key:"smoothing" range:"0,32" unit:"px" help:"Width of its soft edge"`
}

// clearDay is the visibility in dry mountain air, in metres. Larger terrains get more, so as to be seen at all.
const clearDay = 150_000

// sceneBudget is above that of tess.DefaultSettings, since a renderer's buffers grow with use and a tess.Tessellator's do not.
const sceneBudget = 3_000_000

// NewScene returns a scene of a terrain, which may be nil, and some objects, with a camera, sun and haze that suit it.
func NewScene(t *terrain.Terrain, objects ...*Object) (scene *Scene, err error) {
	scene = &Scene{
		Terrain: t, Objects: objects,
		Sun:          Sun{Azimuth: 228, Elevation: 38, Shadows: true},
		Wind:         Wind{Speed: 4, Azimuth: 270},
		Sky:          sky.DefaultSettings(),
		Shadows:      ShadowMaps{Cascades: 6},
		Occlusion:    AmbientOcclusion{Strength: 1},
		Render:       Rendering{Path: Deferred, Rasteriser: AutoRasteriser, Antialias: true, Scale: render.DefaultScale, Samples: 1, BlendLayers: 6},
		Tessellation: tess.DefaultSettings(),
		Culling:      tess.DefaultCulling(),
		Wireframe:    Lines{Color: [3]float64{0.01, 0.01, 0.01}, Thickness: 0.7, Smoothing: 1},
	}
	scene.Tessellation.Budget = sceneBudget
	if err := cmp.Or(scene.validateTerrain(), validateObjects(objects)); err != nil {
		return nil, err
	}
	if t == nil {
		framed, err := framing.Objects(appendObjects(nil, objects))
		if err != nil {
			return nil, err
		}
		scene.Camera = Camera(framed)
		scene.Sky.Turbidity, scene.Sky.Ground = 4, [3]float64{0.11, 0.1, 0.085} // a deep blue sky would tint gold materials green
	} else {
		scene.Camera = Camera(framing.Terrain(t))
		scene.Sky.Visibility = min(max(clearDay, 3*math.Hypot(t.Extent())), scene.Sky.Visibility)
		scene.Sun.Azimuth, scene.Sun.Elevation = 255, 24 // low and from the side, to bring out the relief
	}
	distance := min(scene.Camera.Target.Sub(scene.Camera.Eye).Len(), 1e8)
	scene.Tessellation.Distance.Near, scene.Tessellation.Distance.Far = distance/2, 3*distance
	return scene, nil
}

func (s *Scene) validateTerrain() error {
	if s.Terrain == nil {
		return nil
	}
	return s.Terrain.Validate()
}

// Validate returns an error that names the first setting that cannot be drawn.
func (s *Scene) Validate() error {
	if err := cmp.Or(s.validateFrame(), validateObjects(s.Objects)); err != nil {
		return err
	}
	if s.Terrain != nil {
		if err := validateMaterials("terrain", s.Terrain.Materials()); err != nil {
			return err
		}
	}
	for i, scatter := range s.Scatter {
		if err := validateMaterials(fmt.Sprint("scatter ", i), scatter.Materials); err != nil {
			return err
		}
	}
	return validateObjectMaterials(s.Objects)
}

// validateFrame leaves out the objects and the materials, which a renderer checks only when they change.
func (s *Scene) validateFrame() error {
	if err := settings.Validate("", s); err != nil {
		return err
	}
	if s.Camera.Target.Sub(s.Camera.Eye).Len() < 1e-9 {
		return errors.New("camera.target: it is the same point as camera.eye")
	}
	const maxCoordinate = 1e10 // metres; the comparisons are written so that NaN fails them
	if eye := s.Camera.DetailEye; eye != nil && !(eye.Len() < maxCoordinate) {
		return errors.New("the camera's DetailEye is not a place in the world")
	}
	if target := s.Camera.DetailTarget; target != nil && !(target.Len() < maxCoordinate) || !(s.Camera.resolve(1, 1).DetailForward.Len() < 2) {
		return errors.New("the camera's DetailTarget is not a place away from its DetailEye")
	}
	if err := validateLights(s.Lights); err != nil {
		return err
	}
	if err := s.validateTerrain(); err != nil {
		return err
	}
	return s.validateScatter()
}
