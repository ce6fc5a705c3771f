package main

import (
	"math"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
)

func TestEachFrameShowsItsBouldersAndNoOthers(t *testing.T) {
	slide, err := newRockslide()
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := scarp.NewRenderer(gputest.Device(t))
	if err != nil {
		t.Fatal(err)
	}
	defer renderer.Release()

	for _, frame := range []struct {
		seconds  float64
		boulders int
	}{{1, 1}, {5.5, 4}, {1, 3}} {
		slide.advance(frame.seconds)
		points, err := renderer.Floats(slide.scene, scarp.Position, 160, 120)
		if err != nil {
			t.Fatal(err)
		}
		pixels := map[*scarp.Object]int{}
		for _, p := range points.Pixels {
			at := scarp.Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}
			if math.IsNaN(at.X) || at.Y < slide.scene.Terrain.HeightAt(at.X, at.Z)+radius/2 {
				continue
			}
			var owner *scarp.Object
			for _, o := range slide.scene.Objects {
				if at.Sub(scarp.Vec3{X: o.Transform[12], Y: o.Transform[13], Z: o.Transform[14]}).Len() < 1.25*radius {
					owner = o
				}
			}
			pixels[owner]++
		}
		if pixels[nil] > 0 || len(pixels) != frame.boulders {
			t.Errorf("at %g s, %d things stand above the ground, want %d; %d pixels are of no boulder", slide.clock, len(pixels), frame.boulders, pixels[nil])
		}
	}
}
