//go:build !js

package scarp_test

import (
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gputest"
	"github.com/scarp3d/scarp/material"
	"github.com/scarp3d/scarp/mesh"
)

func TestSteadyFramesAllocateNothing(t *testing.T) {
	fresh, r := busyScene(t)
	device := gputest.Device(t)
	scope := device.NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "target", Width: 16, Height: 10, Format: gpu.RGBA8, Usage: gpu.Attachment})
	natural, bare := fresh(), fresh()
	natural.Terrain.Layers = nil
	bare.Objects = append(bare.Objects, &scarp.Object{Mesh: bare.Objects[0].Mesh, Transform: mesh.Identity()})
	bare.Objects[0].Materials[0].Alpha.Mode = material.AlphaBlend
	for name, scene := range map[string]*scarp.Scene{"layers and a lamp": fresh(), "natural layers": natural, "plain and blended objects": bare} {
		frame := func() {
			scene.Camera.Eye.X, scene.Sun.Azimuth = scene.Camera.Eye.X+0.01, scene.Sun.Azimuth+0.1
			scene.Objects[0].Transform[12] += 0.01
			must(0, r.Draw(target, scene, scarp.Shaded))
		}
		frame()
		if count := testing.AllocsPerRun(3, frame); count > 0 {
			t.Errorf("%s: %g allocations in a frame", name, count)
		}
		must(0, device.Wait())
	}
}
