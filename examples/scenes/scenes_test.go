// Package scenes holds example scene files.
package scenes

import (
	"image"
	"math"
	"path/filepath"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/testutil/gputest"
	"github.com/scarp3d/scarp/scenefile"
)

func TestForwardAndDeferredAgree(t *testing.T) {
	paths, err := filepath.Glob("*.toml")
	if len(paths) == 0 {
		t.Fatal("no scenes", err)
	}
	renderer, err := scarp.NewRenderer(gputest.Device(t))
	if err != nil {
		t.Fatal(err)
	}
	defer renderer.Release()
	for _, path := range paths {
		scene, _, err := scenefile.Load(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		var pictures [2]*image.RGBA
		for i, renderPath := range []scarp.Path{scarp.Forward, scarp.Deferred} {
			scene.Render.Path = renderPath
			pictures[i], err = renderer.Image(scene, scarp.Shaded, 128, 72)
			if err != nil {
				t.Fatal(err)
			}
		}
		var difference, brightness float64
		for i, value := range pictures[0].Pix {
			if i%4 < 3 {
				difference, brightness = difference+math.Abs(float64(value)-float64(pictures[1].Pix[i])), brightness+float64(value)
			}
		}
		t.Logf("%s: they differ by %.3f%% of the brightness", path, 100*difference/brightness)
		if !(difference < 0.01*brightness) || brightness < 10*3*128*72 {
			t.Fail()
		}
	}
}
