package scarp

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/internal/vec"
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

// overlook returns a camera in the south that looks down across the terrain's middle,
// near enough for the ground to fill the picture from side to side.
func overlook(t *terrain.Terrain) Camera {
	const fov, bearing, dip = 42, 12, 15 // degrees
	width, depth := t.Extent()
	low, high := t.Altitudes()
	_, _, mean := t.Grid.Summary()
	target := Vec3{Y: (mean*t.HeightScale + t.HeightOffset) * cmp.Or(t.Exaggeration, 1), Z: 0.02 * depth}
	distance := max(0.33*math.Sqrt(width*depth), 0.1*max(width, depth), 2*(high-low))
	eye := target.Sub(vec.Bearing(bearing, -dip).Scale(distance))
	if least := t.HeightAt(eye.X, eye.Z) + 0.1*distance; least > eye.Y { // false over a hole
		eye.Y = least
	}
	return Camera{Eye: eye, Target: target, FOV: fov}
}
