package scarp

import (
	"slices"
	"sync"

	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/terrain"
)

const landscapeSide = 1025 // samples

var landscapeHeights = sync.OnceValue(func() []float32 { return generate.Mountains(landscapeSide) })

// Landscape returns the built-in scene: 8 km of generated mountains in turf, scree, rock and snow.
func Landscape() *Scene {
	grid, err := terrain.NewGrid(landscapeSide, landscapeSide, slices.Clone(landscapeHeights())) // a grid can be edited
	var scene *Scene
	if err == nil {
		scene, err = NewScene(terrain.New(grid, generate.MountainsExtent/(landscapeSide-1.0), 1))
	}
	if err != nil {
		panic("scarp: the generated landscape is unsound: " + err.Error())
	}
	scene.Camera = Camera{Eye: Vec3{X: -1500, Y: 1250, Z: 3000}, Target: Vec3{X: 450, Y: 880, Z: -900}, FOV: 38}
	scene.Sun.Azimuth, scene.Sun.Elevation = 138, 26
	return scene
}
