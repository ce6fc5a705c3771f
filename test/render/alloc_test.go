//go:build !js

package render_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/internal/testutil/rastertest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func TestSteadyFramesAllocateNothing(t *testing.T) {
	fresh, r := featureRichScene(t)
	device := gputest.Device(t)
	scope := device.NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "target", Width: 16, Height: 10, Format: gpu.RGBA8, Usage: gpu.Attachment})
	natural, bare := fresh(), fresh()
	natural.Terrain.Layers = nil
	streamed := fresh()
	streamed.Terrain = pagedOf(rastertest.New(2100, 40, ridgeHeight, 2, 4))
	streamed.Terrain.CacheMB = 16
	must(r.Image(streamed, scarp.Shaded, 16, 10)) // a still waits for the terrain's pages
	bare.Objects = append(bare.Objects, &scarp.Object{Mesh: bare.Objects[0].Mesh, Transform: mesh.Identity()})
	bare.Objects[0].Materials[0].Alpha.Mode = material.AlphaBlend
	crowded := fresh()
	crowded.Objects = append(crowded.Objects, lumpField(2).Objects...)
	crowded.Scatter = []*scarp.Scatter{redBoxes(0.1, 0.5)}
	crowded.Scatter[0].Materials[0].Sway = 0.1
	for i, scene := range []*scarp.Scene{streamed, fresh(), natural, bare, crowded} {
		frame := func() {
			scene.Camera.Eye.X, scene.Sun.Azimuth = scene.Camera.Eye.X+0.01, scene.Sun.Azimuth+0.1
			scene.Objects[0].Transform[12] += 0.01
			scene.Time += 0.02
			must(0, r.Draw(target, scene, scarp.Shaded))
		}
		frame()
		if count := testing.AllocsPerRun(3, frame); count > 0 {
			t.Errorf("scene %d: %g allocations in a frame", i, count)
		}
		must(0, device.Wait())
	}
}
