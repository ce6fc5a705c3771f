package render_test

import (
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

func stonyPyrenees(b *testing.B) *scarp.Scene {
	return sceneOf(pyrenees(b), terrain.Layer{Material: grayRocks(b)})
}

// hundredCows returns a scene of 100 displaced instances of Keenan Crane's model Spot.
func hundredCows(b *testing.B) *scarp.Scene {
	cow, stones := realObjects(b, "spot/spot_triangulated.obj")[0].Mesh, grayRocks(b)
	stones.Relief = 0.04
	var objects []*scarp.Object
	for i := range 100 {
		objects = append(objects, &scarp.Object{Mesh: cow, Transform: mesh.Translate(1.5*float64(i%10), 0, 2*float64(i/10)), Materials: []material.Material{stones}})
	}
	scene := objectScene(objects...)
	scene.Camera, scene.Tessellation.Smoothing = scarp.Camera{Eye: v3(3, 3, -5), Target: v3(6, 0, 5), FOV: 45}, tess.PN
	return scene
}

// BenchmarkFrame times whole frames at 1920x1080, from the call until the GPU is done.
// The camera moves every frame, so nothing is reused.
func BenchmarkFrame(b *testing.B) {
	onFoot := func(scene *scarp.Scene, x, z, bearing float64) *scarp.Scene {
		scene.Camera = cameraAbove(scene.Terrain, x, z, 1.7, bearing, 7)
		return scene
	}
	for _, workload := range []struct {
		name  string
		build func(*testing.B) *scarp.Scene
	}{
		{"landscape", func(*testing.B) *scarp.Scene { return scarp.Landscape() }},
		{"landscape-on-foot", func(*testing.B) *scarp.Scene { return onFoot(scarp.Landscape(), 2412, -368, 304) }},
		{"pyrenees", stonyPyrenees},
		{"pyrenees-on-foot", func(b *testing.B) *scarp.Scene { return onFoot(stonyPyrenees(b), 1000, 1500, 45) }},
		{"100-spots", hundredCows},
	} {
		b.Run(workload.name, func(b *testing.B) { benchmarkFrames(b, workload.build(b)) })
	}
}

func benchmarkFrames(b *testing.B, scene *scarp.Scene) {
	r, scope := newRenderer(b), gputest.Scope(b)
	target := scope.Texture(gpu.TextureSpec{Label: "target", Width: 1920, Height: 1080, Format: gpu.RGBA8, Usage: gpu.Attachment})
	timer := scope.Timer()
	frame := func() {
		scene.Camera.Eye.X += 0.001
		scope.Fail(r.Draw(target, scene, scarp.Shaded))
		scope.Fail(scope.Device().Wait())
		if scope.Err() != nil {
			b.Fatal(scope.Err())
		}
	}
	frame()
	for b.Loop() {
		frame()
	}

	const timed = 10
	r.TimePasses(timer)
	passes := map[string]time.Duration{}
	for range timed {
		frame()
		for _, span := range must(timer.Read()) {
			passes[span.Name] += span.Time
		}
	}
	for name, total := range passes {
		b.ReportMetric(total.Seconds()*1000/timed, name+"-ms")
	}
	stats := must(r.Stats())
	b.ReportMetric(float64(stats.TrianglesDrawn), "triangles")
	b.ReportMetric(stats.ErrorPxAchieved, "error-px")
	b.ReportMetric(float64(stats.GPUBytes)/1e6, "GPU-MB")
}
