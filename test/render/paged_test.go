package render_test

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// crags are ridges at every scale down to the single sample, with a cliff. They are for cells of 10 m.
func crags(column, row float64) float64 {
	height := 0.0
	for size := 512.0; size > 2; size /= 2.6 {
		wave := func(t float64) float64 { t /= size; return math.Abs(t - math.Floor(t) - 0.5) }
		height += 4 * size * wave(column) * (0.3 + 2*wave(row))
		column, row = 0.8*column+0.6*row+37, 0.8*row-0.6*column
	}
	return height
}

// cragRaster has pages of four levels that are not always in memory.
func cragRaster() *rastertest.Raster { return rastertest.New(8300, 2500, crags, 2, 4, 8, 16) }

func pagedOf(raster terrain.Raster) *terrain.Terrain {
	return terrain.New(must(terrain.OpenGrid(context.Background(), raster)), 10, 1)
}

func smallTarget(t *testing.T) *gpu.Texture {
	return gputest.Scope(t).Texture(gpu.TextureSpec{Label: "target", Width: 96, Height: 54, Format: gpu.RGBA8, Usage: gpu.Attachment})
}

// drawUntil draws frames until `done` is true of what they wait for.
func drawUntil(t *testing.T, r *scarp.Renderer, target gpu.Target, scene *scarp.Scene, done func(pages int, err error) bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if err := r.Draw(target, scene, scarp.Depth); err != nil {
			t.Fatal(err)
		}
		if done(r.Loading()) {
			return
		}
	}
	t.Fatal("the pages never settled")
}

// offTheGround returns how far the last frame's vertices within some distance of the eye are, at most, from HeightAt.
func offTheGround(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, within float64) (worst float64) {
	t.Helper()
	vertices, indices, err := emittedBy(r)
	count := 0
	for _, index := range indices {
		if p := vecOf(vertices[index].Position); p.Len() < within {
			p = p.Add(scene.Camera.Eye)
			worst, count = max(worst, math.Abs(p.Y-scene.Terrain.HeightAt(p.X, p.Z))), count+1
		}
	}
	if err != nil || count == 0 {
		t.Fatalf("%d vertices: %v", count, err)
	}
	return worst
}

func TestPagedTerrain(t *testing.T) {
	r, target := newRenderer(t), smallTarget(t)

	t.Run("no cracks while pages come and go", func(t *testing.T) {
		scene, random := sceneOf(pagedOf(cragRaster())), rand.New(rand.NewPCG(5, 6))
		scene.Culling, scene.Terrain.CacheMB = tess.Culling{}, 1
		waited := 0
		for camera := range 6 {
			scene.Camera = randomCamera(random, scene.Terrain)
			frames := 0
			drawUntil(t, r, target, scene, func(pages int, err error) bool {
				if open := openEdges(t, r, scene, 0); len(open) > 0 || err != nil {
					t.Fatalf("camera %d, frame %d: %d open edges; %v", camera, frames, len(open), err)
				}
				frames, waited = frames+1, waited+min(pages, 1)
				return pages == 0 || frames == 10+6*camera // the first few move on too soon
			})
		}
		if waited < 30 {
			t.Errorf("only %d frames were waiting for pages", waited)
		}
	})

	t.Run("error_px holds against the full resolution", func(t *testing.T) {
		raster := rastertest.New(2300, 1300, crags, 2, 4)
		scene := sceneOf(pagedOf(raster))
		whole := must(terrain.FromFunc(2300, 1300, 10, func(x, z float64) float64 { return crags(x/10+1149.5, z/10+649.5) }))
		truth := newTrueSurface(sceneOf(whole).Terrain)
		for where, camera := range camerasOver(whole) {
			scene.Camera = camera
			errors := pixelErrors(t, r, scene, truth, 0.3)
			p99, p999 := percentile(errors, 0.99), percentile(errors, 0.999)
			t.Logf("%s: 99%% within %.2f px and 99.9%% within %.2f; %d triangles", where, p99, p999, must(r.Stats()).TrianglesDrawn)
			if p99 > 1 || p999 > 2 {
				t.Errorf("%s: too far off", where)
			}
		}
	})

	t.Run("a still does not depend on the frames before it", func(t *testing.T) {
		scene := sceneOf(pagedOf(cragRaster()))
		here := standing(scene.Terrain, 900, -400, 300, 100, 20)
		scene.Camera = here
		first := must(r.Floats(scene, scarp.Position, 96, 54))
		scene.Camera = standing(scene.Terrain, 6000, 0, 100, 270, 10)
		must(r.Floats(scene, scarp.Position, 96, 54))
		scene.Camera = here
		again := must(r.Floats(scene, scarp.Position, 96, 54))
		if !slices.EqualFunc(first.Pixels, again.Pixels, func(a, b [3]float32) bool { return a == b || (isSky(a) && isSky(b)) }) {
			t.Error("the pictures differ")
		}
	})

	t.Run("a slow or failing source leaves the coarser level", func(t *testing.T) {
		raster, broken := cragRaster(), errors.New("the line is down")
		scene := sceneOf(pagedOf(raster))
		scene.Tessellation.Partition = tess.Integer // no vertex is on its way
		scene.Camera = standing(scene.Terrain, 900, -400, 150, 100, 60)
		var mended atomic.Bool
		slow := make(chan struct{})
		raster.Before = func(context.Context, int) error {
			if <-slow; !mended.Load() {
				return broken
			}
			return nil
		}
		coarse := scene.Terrain.HeightAt(905, -405)

		drawUntil(t, r, target, scene, func(int, error) bool { return true })
		if pages, err := r.Loading(); pages == 0 || err != nil || offTheGround(t, r, scene, 500) > 0.01 {
			t.Errorf("while it is slow: %d pages, %v", pages, err)
		}
		close(slow)
		drawUntil(t, r, target, scene, func(_ int, err error) bool { return errors.Is(err, broken) })
		if scene.Terrain.HeightAt(905, -405) != coarse || offTheGround(t, r, scene, 500) > 0.01 {
			t.Error("the coarse level is not what is drawn")
		}
		if _, err := r.Floats(scene, scarp.Depth, 96, 54); !errors.Is(err, broken) || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("a still gave %v", err)
		}

		mended.Store(true)
		drawUntil(t, r, target, scene, func(pages int, err error) bool { return pages == 0 && err == nil })
		if y, want := scene.Terrain.HeightAt(905, -405), crags(4240, 1209); math.Abs(y-want) > 1e-3 || offTheGround(t, r, scene, 500) > 0.01 {
			t.Errorf("the ground is at %g m, not %g", y, want)
		}
	})

	t.Run("holes and edits", func(t *testing.T) {
		checkHolesAndEdits(t, r, pagedOf(rastertest.New(2101, 1201, func(column, row float64) float64 {
			return holedSlope(10*(column-1050), 10*(row-600))
		}, 2, 4)))
	})
}
