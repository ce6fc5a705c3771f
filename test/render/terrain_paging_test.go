package render_test

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/internal/testutil/slow"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// drawUntil draws live frames until done, which is given the results of Renderer.Loading, returns true.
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

// maxVertexHeightError returns the greatest vertical distance from the last frame's vertices to Terrain.HeightAt,
// among the vertices within a distance of the eye.
func maxVertexHeightError(t *testing.T, r *scarp.Renderer, scene *scarp.Scene, within float64) (worst float64) {
	t.Helper()
	vertices, indices, err := lastTriangles(r)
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
		scene, random := sceneOf(pagedOf(ridgeRaster())), rand.New(rand.NewPCG(5, 6))
		scene.Culling, scene.Terrain.CacheMB = tess.Culling{}, 1
		waited := 0
		for camera := range 6 {
			scene.Camera = randomCamera(random, scene.Terrain)
			frames := 0
			drawUntil(t, r, target, scene, func(pages int, err error) bool {
				if open := openInnerEdges(t, r, scene, 0); len(open) > 0 || err != nil {
					t.Fatalf("camera %d, frame %d: %d open edges; %v", camera, frames, len(open), err)
				}
				frames, waited = frames+1, waited+min(pages, 1)
				return pages == 0 || frames == 10+6*camera // the first few cameras jump before their pages have loaded
			})
		}
		if waited < 30 {
			t.Errorf("only %d frames were waiting for pages", waited)
		}
	})

	t.Run("error_px holds against the full resolution", func(t *testing.T) {
		raster := rastertest.New(2300, 1300, ridgeHeight, 2, 4)
		scene := sceneOf(pagedOf(raster))
		whole := must(terrain.FromFunc(2300, 1300, 10, func(x, z float64) float64 { return ridgeHeight(x/10+1149.5, z/10+649.5) }))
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
		scene := sceneOf(pagedOf(ridgeRaster()))
		here := cameraAbove(scene.Terrain, 900, -400, 300, 100, 20)
		scene.Camera = here
		first := must(r.Floats(scene, scarp.Position, 96, 54))
		scene.Camera = cameraAbove(scene.Terrain, 6000, 0, 100, 270, 10)
		must(r.Floats(scene, scarp.Position, 96, 54))
		scene.Camera = here
		again := must(r.Floats(scene, scarp.Position, 96, 54))
		if !slices.EqualFunc(first.Pixels, again.Pixels, func(a, b [3]float32) bool { return a == b || (isSky(a) && isSky(b)) }) {
			t.Error("the pictures differ")
		}
	})

	t.Run("a slow or failing source leaves the coarser level", func(t *testing.T) {
		raster, broken := ridgeRaster(), errors.New("the line is down")
		scene := sceneOf(pagedOf(raster))
		scene.Tessellation.Partition = tess.Integer // so that no vertex is in mid-morph
		scene.Camera = cameraAbove(scene.Terrain, 900, -400, 150, 100, 60)
		var recovered atomic.Bool
		slow := make(chan struct{})
		raster.Before = func(context.Context, int) error {
			<-slow
			if !recovered.Load() {
				return broken
			}
			return nil
		}
		coarse := scene.Terrain.HeightAt(905, -405)

		drawUntil(t, r, target, scene, func(int, error) bool { return true })
		if pages, err := r.Loading(); pages == 0 || err != nil || maxVertexHeightError(t, r, scene, 500) > 0.01 {
			t.Errorf("while it is slow: %d pages, %v", pages, err)
		}
		close(slow)
		drawUntil(t, r, target, scene, func(_ int, err error) bool { return errors.Is(err, broken) })
		if scene.Terrain.HeightAt(905, -405) != coarse || maxVertexHeightError(t, r, scene, 500) > 0.01 {
			t.Error("the coarse level is not what is drawn")
		}
		if _, err := r.Floats(scene, scarp.Depth, 96, 54); !errors.Is(err, broken) || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("a still gave %v", err)
		}

		recovered.Store(true)
		drawUntil(t, r, target, scene, func(pages int, err error) bool { return pages == 0 && err == nil })
		if y, want := scene.Terrain.HeightAt(905, -405), ridgeHeight(4240, 1209); math.Abs(y-want) > 1e-3 || maxVertexHeightError(t, r, scene, 500) > 0.01 {
			t.Errorf("the ground is at %g m, not %g", y, want)
		}
	})

	t.Run("holes and edits", func(t *testing.T) {
		checkHolesAndEdits(t, r, pagedOf(rastertest.New(2101, 1201, func(column, row float64) float64 {
			return holedSlope(10*(column-1050), 10*(row-600))
		}, 2, 4)))
	})
}

// The views are those of a picture of 1920x1080 and of one a quarter as wide, from a map down to a hillside.
func TestStreamedTerrainTakesFewMoreTriangles(t *testing.T) {
	slow.SkipIfShort(t)
	const side = 1537 // samples
	whole := mountainTerrain(side)
	scenes := [2]*scarp.Scene{sceneOf(whole), sceneOf(pagedOf(rastertest.New(side, side, mountainHeight, 2, 4)))}
	renderers := [2]*scarp.Renderer{newRenderer(t), newRenderer(t)}
	cameras := []scarp.Camera{cameraAbove(whole, 0, 0, 9000, 0, 80), cameraAbove(whole, 2000, 5000, 2500, 20, 38), cameraAbove(whole, 2000, 3000, 300, 0, 30)}
	var counts [2][]int
	for i, scene := range scenes {
		for _, scene.Camera = range cameras {
			for _, width := range []int{1920, 480} {
				_, indices, err := tessellate(renderers[i], scene, width, width*9/16)
				counts[i] = append(counts[i], len(must(indices, err))/3)
			}
		}
	}
	for view, inWhole := range counts[0] {
		ratio := float64(counts[1][view]) / float64(inWhole)
		t.Logf("view %d: %d triangles streamed and %d whole, which is %.2f times as many", view, counts[1][view], inWhole, ratio)
		if ratio > 1.3 {
			t.Fail()
		}
	}
}

// averagedRaster has overviews that are the means of the samples under them, as GDAL's are. They are smoother than the ground.
type averagedRaster struct {
	*rastertest.Raster
	grid *terrain.Grid
}

func (r averagedRaster) Read(_ context.Context, level int, area image.Rectangle, values []float32) error {
	factor := r.Sizes[0].X / r.Sizes[level].X
	for i := range values {
		first, sum := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())).Mul(factor), float32(0)
		for k := range factor * factor {
			sum += r.grid.At(first.X+k%factor, first.Y+k/factor)
		}
		values[i] = sum / float32(factor*factor)
	}
	return nil
}

// From straight above, no ground is hidden and all of it is at one distance, which is the worst case for a percentile.
func TestErrorPxHoldsFromAbove(t *testing.T) {
	slow.SkipIfShort(t)
	const side = 1152
	whole := terrainOf(side, side, 10, func(x, z float64) float64 { return ridgeHeight(x/10+1149.5, z/10+649.5) })
	paged := pagedOf(averagedRaster{rastertest.New(side, side, nil, 2, 4, 8, 16), whole.Grid})
	truth := newTrueSurface(sceneOf(whole).Terrain)
	for name, ground := range map[string]*terrain.Terrain{"whole": whole, "streamed": paged} {
		scene, r := sceneOf(ground), newRenderer(t)
		scene.Camera = cameraAbove(whole, 0, 0, 10*side, 10, 89)
		scene.Camera.FOV = 20
		for _, allowed := range []float64{0.25, 0.5, 1, 2} {
			scene.Tessellation.ErrorPx = allowed
			errors := pixelErrors(t, r, scene, truth, 0.7*allowed)
			p99, p999 := percentile(errors, 0.99)/allowed, percentile(errors, 0.999)/allowed
			t.Logf("%s, error_px %g: 99%% within %.2f of it and 99.9%% within %.2f, from %d triangles", name, allowed, p99, p999, must(r.Stats()).TrianglesDrawn)
			if p99 > 1 || p999 > 2 {
				t.Fail()
			}
		}
	}
}

// The hills are so wide that every level of pages has their slopes. So whichever pages a pixel blends, its normal is the ground's.
func TestStreamedNormalsAreTheGrounds(t *testing.T) {
	slow.SkipIfShort(t)
	hills := func(column, row float64) float64 { return 900 * math.Sin(column/190) * math.Cos(row/230) }
	scene, r := sceneOf(pagedOf(rastertest.New(2300, 1300, hills, 2, 4))), newRenderer(t)
	for _, above := range []float64{300, 2000} {
		scene.Camera = cameraAbove(scene.Terrain, -4000, 0, above, 90, 35)
		positions, normals := must(r.Floats(scene, scarp.Position, 160, 90)), must(r.Floats(scene, scarp.Normal, 160, 90))
		var errors []float64
		for i, p := range positions.Pixels {
			if !isSky(p) {
				column, row := float64(p[0])/10+1149.5, float64(p[2])/10+649.5
				want := v3(hills(column-0.5, row)-hills(column+0.5, row), 10, hills(column, row-0.5)-hills(column, row+0.5)).Unit()
				errors = append(errors, vecOf(normals.Pixels[i]).Sub(want).Len())
			}
		}
		if off := percentile(errors, 0.99); !(off < 0.02) {
			t.Errorf("from %g m, normals are %.3f off", above, off)
		}
	}
}
