package render_test

import (
	"bytes"
	"image"
	"math"
	"sync"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
)

// `make race` runs this under the race detector.
func TestTwoDevicesShareAScene(t *testing.T) {
	scene := sceneOf(pagedOf(rastertest.New(2100, 300, ridgeHeight, 2, 4)), terrain.Layer{Material: cobbles(30, 1)})
	ground := scene.Terrain
	scene.Camera, scene.Tessellation.Budget, ground.CacheMB = cameraAbove(ground, 0, 0, 60, 0, 40), 20_000, 16
	scene.Objects = []*scarp.Object{{Mesh: mesh.Box(20), Transform: mesh.Translate(0, ground.HeightAt(0, -70), -70), Materials: []material.Material{cobbles(9, 1)}}}

	var pictures [2]*image.RGBA
	var drawing, querying sync.WaitGroup
	for i := range pictures {
		drawing.Go(func() {
			device := must(gpu.Open())
			defer device.Close()
			r := must(scarp.NewRenderer(device))
			defer r.Release()
			pictures[i] = must(r.Image(scene, scarp.Shaded, 32, 18))
		})
	}
	querying.Go(func() {
		for x := -500.0; x < 500; x += 50 {
			if err := scene.Validate(); err != nil || math.IsNaN(ground.HeightAt(x, 0)) {
				t.Errorf("there is no height at %g: %v", x, err)
			}
		}
	})
	drawing.Wait()
	querying.Wait()
	if !bytes.Equal(pictures[0].Pix, pictures[1].Pix) || pictures[0].At(0, 0) == pictures[0].At(16, 17) {
		t.Error("the pictures differ, or are blank")
	}
}
