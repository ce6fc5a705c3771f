package scarp

import (
	"slices"
	"sync"

	"github.com/scarp3d/scarp/internal/generate"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/terrain"
)

const landscapeSide = 1025 // samples

// landscapeHeights generates the heights once. Erosion keeps few cores busy, so the built-in materials, which cache
// their textures, are generated at the same time.
var landscapeHeights = sync.OnceValue(func() (heights []float32) {
	var work sync.WaitGroup
	for _, maker := range []func() material.Material{material.Grass, material.Stones, material.Rock, material.Snow} {
		work.Go(func() { maker() })
	}
	heights = generate.Mountains(landscapeSide)
	work.Wait()
	return heights
})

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
	scene.Camera = Camera{Eye: vec.Of(generate.MountainsEye), Target: vec.Of(generate.MountainsTarget), FOV: generate.MountainsFOV}
	scene.Sun.Azimuth, scene.Sun.Elevation = generate.MountainsSunAzimuth, generate.MountainsSunElevation
	return scene
}
