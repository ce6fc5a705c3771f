//go:build !js

package render_test

import (
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/material"
)

// The camera's tessellator is given other vertices behind the renderer's back. They survive a frame only if that frame
// neither tessellates for the camera again nor uses those buffers for anything else.
func TestShadowViewsLeaveTheCamerasTrianglesAlone(t *testing.T) {
	s, r := newEditedScene(false), newRenderer(t)
	before := must(liveFloats(r, s.Scene, scarp.Shaded, editWidth, editHeight))
	_, triangles, err := rendererField[render.Renderer](r, "passes").Tessellator()
	must(0, err)
	marker, vertices := []uint32{2, 1, 0}, triangles.Vertices()
	must(0, vertices.Write(0, gpu.Bytes(marker)))

	s.Sun.Azimuth += 90
	if after := must(liveFloats(r, s.Scene, scarp.Shaded, editWidth, editHeight)); differingPixels(before, after) < 100 {
		t.Fatal("the shadows did not move")
	}
	if got := must(gpu.ReadAs[uint32](vertices, len(marker))); !slices.Equal(got, marker) {
		t.Errorf("moving the sun wrote %v to the camera's vertex buffer", got)
	}
}

func TestFeaturesThatAreTurnedOffFreeTheirMemory(t *testing.T) {
	s, r, device := newEditedScene(false), newRenderer(t), gputest.Device(t)
	var bindGroups int // as the WebGPU library counts them; each keeps what it binds alive
	settledBytes := func(on bool) int64 {
		s.Sun.Shadows, s.spot.Shadows, s.Occlusion.Strength, s.fence.Materials[0].Alpha.Mode = on, on, 0, material.AlphaOpaque
		if on {
			s.Occlusion.Strength, s.fence.Materials[0].Alpha.Mode = 1, material.AlphaBlend
		}
		for range 4 {
			must(liveFloats(r, s.Scene, scarp.Shaded, editWidth, editHeight))
		}
		must(0, device.Wait())
		bindGroups = gputest.LiveObjects(device)["bind groups"]
		return device.Bytes()
	}
	s.Render.Rasteriser = scarp.HardwareRasteriser // as blending makes it, so that the camera's buffers stay the same
	plain := settledBytes(false)
	plainGroups := bindGroups
	all, again := settledBytes(true), settledBytes(false)
	if bindGroups != plainGroups {
		t.Errorf("%d bind groups have become %d", plainGroups, bindGroups)
	}
	const smallBuffers = 4096 // uniforms and placeholders, which are kept
	if all < plain+100*smallBuffers || again > plain+smallBuffers {
		t.Errorf("%d bytes without shadows, occlusion and blending, %d with them, and then %d without", plain, all, again)
	}
}

func TestShadowMapsOutlastPicksAndEmptyViews(t *testing.T) {
	s, r, device := newEditedScene(false), newRenderer(t), gputest.Device(t)
	must(liveFloats(r, s.Scene, scarp.Shaded, editWidth, editHeight))
	held := device.Bytes()
	for range 3 {
		must(r.Pick(s.Scene, editWidth, editHeight, 40, 40))
	}
	if now := device.Bytes(); now < held {
		t.Errorf("picking freed %d bytes", held-now)
	}
	s.Camera.Target = s.Camera.Eye.Add(v3(0, 1, 1)) // up and away from everything
	for range 4 {
		must(liveFloats(r, s.Scene, scarp.Shaded, editWidth, editHeight))
	}
	if now := device.Bytes(); now < held {
		t.Errorf("looking at the sky freed %d bytes", held-now)
	}
}

func TestStatsAfterReleaseIsAnError(t *testing.T) {
	r := newRenderer(t)
	must(liveFloats(r, newEditedScene(false).Scene, scarp.Shaded, editWidth, editHeight))
	r.Release()
	if _, err := r.Stats(); err == nil {
		t.Error("a released renderer has statistics")
	}
}
