package render_test

import (
	"bytes"
	"context"
	"errors"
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
	scene := sceneOf(pagedOf(rastertest.New(2100, 300, crags, 2, 4)), terrain.Layer{Material: cobbles(30, 1)})
	ground := scene.Terrain
	scene.Camera, scene.Tessellation.Budget, ground.CacheMB = standing(ground, 0, 0, 60, 0, 40), 20_000, 16
	scene.Objects = []*scarp.Object{{Mesh: mesh.Box(20), Transform: mesh.Translate(0, ground.HeightAt(0, -70), -70), Materials: []material.Material{cobbles(9, 1)}}}

	var pictures [2]*image.RGBA
	var drawing, asking sync.WaitGroup
	for i := range pictures {
		drawing.Go(func() {
			device := must(gpu.Open())
			defer device.Close()
			r := must(scarp.NewRenderer(device))
			defer r.Release()
			pictures[i] = must(r.Image(scene, scarp.Shaded, 32, 18))
		})
	}
	asking.Go(func() {
		for x := -500.0; x < 500; x += 50 {
			if err := scene.Validate(); err != nil || math.IsNaN(ground.HeightAt(x, 0)) {
				t.Errorf("there is no height at %g: %v", x, err)
			}
		}
	})
	drawing.Wait()
	asking.Wait()
	if !bytes.Equal(pictures[0].Pix, pictures[1].Pix) || pictures[0].At(0, 0) == pictures[0].At(16, 17) {
		t.Error("the pictures differ, or are blank")
	}
}

// expiring is a context that ends once it has been asked about a number of times.
type expiring struct {
	context.Context
	left int
}

func (e *expiring) Err() error {
	if e.left--; e.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestLongWorkStopsWithItsContext(t *testing.T) {
	scene, r := sceneOf(noise()), newRenderer(t)
	scene.Tessellation.Budget, scene.Render.Samples, scene.Render.Tile = 1000, 256, 16
	// Each would take hours, or end at the limit of an export.
	for name, work := range map[string]func(context.Context) error{
		"image": func(ctx context.Context) error {
			_, err := r.ImageContext(ctx, scene, scarp.Shaded, 2000, 2000)
			return err
		},
		"floats": func(ctx context.Context) error {
			_, err := r.FloatsContext(ctx, scene, scarp.Depth, 2000, 2000)
			return err
		},
		"export": func(ctx context.Context) error {
			_, err := r.ExportContext(ctx, scene, scarp.ExportOptions{Tolerance: 0.05})
			return err
		},
	} {
		if err := work(&expiring{context.Background(), 2}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if isSky(must(r.Floats(scene, scarp.Depth, 16, 9)).At(8, 8)) {
		t.Error("the renderer draws nothing afterwards")
	}
}
