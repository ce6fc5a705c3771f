package render_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/heightfield"
	"github.com/scarp3d/scarp/internal/testutil/cogtest"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/terrain/elevation"
)

// pagedBenchmarkSizes returns the side of the large file in samples, and the size of the picture.
// With -short they are small enough for a software adapter.
func pagedBenchmarkSizes() (side, width, height int) {
	if testing.Short() {
		return 8192, 320, 180
	}
	return 32768, 1920, 1080
}

// mountainFile writes a cloud-optimised GeoTIFF with cells of 10 m, and returns its path. It is tiled with mirrored
// copies of the built-in mountains, so files of any size have the same terrain around their centres.
func mountainFile(b *testing.B, side int) string {
	path := filepath.Join(b.TempDir(), "mountains.tif")
	file := cogtest.File(side, mountainPeriod, 10, func(column, row float64) float32 { return float32(mountainHeight(column, row)) })
	if err := os.WriteFile(path, file, 0o600); err != nil {
		b.Fatal(err)
	}
	debug.FreeOSMemory() // keep the writer's memory out of the reader's figures
	return path
}

func mountainScene(path string) *scarp.Scene {
	return must(scarp.NewScene(must(elevation.Open(context.Background(), path, elevation.Options{})).Terrain))
}

// frameTimer returns a function that draws a frame, and gives the milliseconds until the call returns and until the GPU is done.
func frameTimer(b *testing.B, r *scarp.Renderer) func(*scarp.Scene) (call, whole float64) {
	scope := gputest.Scope(b)
	_, width, height := pagedBenchmarkSizes()
	target := scope.Texture(gpu.TextureSpec{Label: "target", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	return func(scene *scarp.Scene) (call, whole float64) {
		start := time.Now()
		scope.Fail(r.Draw(target, scene, scarp.Shaded))
		call = 1000 * time.Since(start).Seconds()
		_, err := r.Loading()
		scope.Fail(err)
		if scope.Err() != nil || scope.Device().Wait() != nil {
			b.Fatal(scope.Err())
		}
		return call, 1000 * time.Since(start).Seconds()
	}
}

// BenchmarkPagedFlight opens a COG of 32768x32768 samples and flies from corner to corner, 1,500 m over its mean height,
// at 300 m a frame and at most 60 frames a second. Run it first, with -benchtime=1x: it reports the peak memory of the process.
func BenchmarkPagedFlight(b *testing.B) {
	side, width, height := pagedBenchmarkSizes()
	path, r := mountainFile(b, side), newRenderer(b)
	frame := frameTimer(b, r)

	start := time.Now()
	scene := mountainScene(path)
	b.ReportMetric(time.Since(start).Seconds(), "open-s")
	frame(scene)
	b.ReportMetric(time.Since(start).Seconds(), "first-picture-s")
	must(r.Image(scene, scarp.Shaded, width, height))
	b.ReportMetric(time.Since(start).Seconds(), "full-detail-s")

	extent, _ := scene.Terrain.Extent()
	step := 300 / math.Sqrt2
	if testing.Short() {
		step *= 10
	}
	_, _, mean := scene.Terrain.Grid.Summary()
	var calls, frames, waiting []float64
	var peakBytes int64
	for range b.N {
		for along := -0.48 * extent; along < 0.48*extent; along += step {
			eye := v3(along, mean+1500, along)
			scene.Camera = scarp.Camera{Eye: eye, Target: eye.Add(v3(1000, -350, 1000)), FOV: 45}
			call, whole := frame(scene)
			pages, _ := r.Loading()
			calls, frames, waiting, peakBytes = append(calls, call), append(frames, whole), append(waiting, float64(pages)), max(peakBytes, gputest.Device(b).Bytes())
			time.Sleep(time.Second/60 - time.Duration(whole*1e6))
		}
	}
	b.ReportMetric(percentile(frames, 0.5), "median-frame-ms")
	b.ReportMetric(percentile(frames, 0.99), "p99-frame-ms")
	b.ReportMetric(slices.Max(frames), "worst-frame-ms")
	b.ReportMetric(percentile(calls, 0.99), "p99-call-ms")
	b.ReportMetric(percentile(waiting, 0.5), "median-pages-due")
	b.ReportMetric(float64(peakBytes)/1e6, "GPU-MB")
	if status, err := os.ReadFile("/proc/self/status"); err == nil {
		var kilobytes float64
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		must(fmt.Sscan(peak, &kilobytes))
		b.ReportMetric(kilobytes*1024/1e6, "process-MB")
	}
}

// BenchmarkPagedFrame compares a frame of the large paged file with the same view of a 4096x4096 file, which fits
// whole on the GPU. Only the horizon view shows more terrain in the large file. The two alternate, for 60 frames each.
func BenchmarkPagedFrame(b *testing.B) {
	side, width, height := pagedBenchmarkSizes()
	scenes := [2]*scarp.Scene{mountainScene(mountainFile(b, 4096)), mountainScene(mountainFile(b, side))}
	scenes[1].Sky, scenes[1].Terrain.Layers = scenes[0].Sky, scenes[0].Terrain.Layers
	renderers, ground := [2]*scarp.Renderer{newRenderer(b), newRenderer(b)}, scenes[0].Terrain
	for _, view := range []struct {
		name   string
		camera scarp.Camera
	}{
		{"map", cameraAbove(ground, 0, 0, 15_000, 0, 80)},
		{"air", cameraAbove(ground, 2000, 9000, 2500, 20, 38)},
		{"horizon", cameraAbove(ground, 2000, 9000, 1000, 20, 12)},
		{"on-foot", cameraAbove(ground, 2500, 5300, 1.7, 60, 7)},
	} {
		b.Run(view.name, func(b *testing.B) {
			frames := 60 * b.N
			if testing.Short() {
				frames = 3
			}
			timers := [2]func(*scarp.Scene) (call, whole float64){frameTimer(b, renderers[0]), frameTimer(b, renderers[1])}
			for i, scene := range scenes {
				scene.Camera = view.camera
				must(renderers[i].Image(scene, scarp.Shaded, width, height)) // waits for the pages
			}
			var times [2][]float64
			for k := range 2 * frames {
				scenes[k%2].Camera.Eye.X += 0.001 // so that nothing is reused
				_, whole := timers[k%2](scenes[k%2])
				times[k%2] = append(times[k%2], whole)
			}
			for i, name := range [2]string{"whole", "paged"} {
				b.ReportMetric(percentile(times[i], 0.5), name+"-ms")
				b.ReportMetric(float64(must(renderers[i].Stats()).TrianglesDrawn), name+"-triangles")
			}
			b.ReportMetric(percentile(times[1], 0.5)/percentile(times[0], 0.5), "ratio")
		})
	}
}

// BenchmarkEdit times an edit and the update of the GPU that follows it.
func BenchmarkEdit(b *testing.B) {
	for _, side := range []int{513, 2049, 32769} {
		ground := must(terrain.FromFunc(side, side, 10, func(x, z float64) float64 { return ridgeHeight(x/10, z/10) }))
		scene, r := sceneOf(ground), newRenderer(b)
		scene.Camera = cameraAbove(ground, 0, 0, 500, 0, 60)
		must(r.Floats(scene, scarp.Depth, 8, 8))
		for _, edited := range []int{0, 16, 256} {
			b.Run(fmt.Sprintf("%d-of-%d", edited, side), func(b *testing.B) {
				area, values := image.Rect(0, 0, edited, edited).Add(image.Pt(side-edited, side-edited).Div(2)), make([]float32, edited*edited)
				for b.Loop() {
					for i := range values {
						values[i] = float32(ridgeHeight(float64(i%edited+(*heightfield.Grid)(ground.Grid).Version()), float64(i/edited)))
					}
					if err := ground.Grid.Edit(area, values); err != nil {
						b.Fatal(err)
					}
					must(r.Floats(scene, scarp.Depth, 8, 8))
				}
			})
		}
	}
}
