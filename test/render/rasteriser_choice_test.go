//go:build !js

package render_test

import (
	"slices"
	"testing"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/testutil/slow"
)

// The verdict of a trial depends on the machine, but not the first round's three frames.
func TestAutoTriesBothRasterisersOnMovingFrames(t *testing.T) {
	slow.SkipIfShort(t)
	const frames, width, height = 22, 96, 54
	for _, timestamps := range []string{"1", "0"} {
		t.Setenv("SCARP_TIMESTAMPS", timestamps)
		device := must(gpu.Open())
		defer device.Close()
		scope := device.NewScope()
		defer scope.Release()
		target := scope.Texture(gpu.TextureSpec{Label: "target", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
		var timer *gpu.Timer
		if device.HasTimers() {
			timer = scope.Timer()
		}
		var passes []string // of a moving frame that is not part of a trial
		// fly returns how many frames the hardware drew, the last frame, and then a still.
		fly := func(rasteriser scarp.Rasteriser) (byHardware int, last, still []byte) {
			r, scene := must(scarp.NewRenderer(device)), sceneOf(noisyTerrain())
			defer r.Release()
			scene.Render.Rasteriser = rasteriser
			r.TimePasses(timer)
			for frame := range frames {
				scene.Camera.Eye.X += 1e-3 * scene.Camera.Eye.Sub(scene.Camera.Target).Len()
				must(0, r.Draw(target, scene, scarp.Shaded))
				if must(r.Stats()).Rasteriser == scarp.HardwareRasteriser {
					byHardware++
				}
				if timer == nil {
					continue
				}
				if names := spanNames(must(timer.Read())); frame == 1 && passes == nil {
					passes = names
				} else if frame > 0 && !slices.Equal(names, passes) || !slices.Contains(names, "geometry") || slices.Contains(names, "") {
					t.Errorf("the user's timer has the spans %q, and had %q", names, passes)
				}
			}
			r.TimePasses(nil)
			return byHardware, must(target.Read()), must(r.Image(scene, scarp.Shaded, width, height)).Pix
		}
		forced, wantLast, wantStill := fly(scarp.ComputeRasteriser)
		tried, last, still := fly(scarp.AutoRasteriser)
		if forced != 0 || tried != 1 || string(still) != string(wantStill) {
			t.Errorf("timestamps %s: the hardware drew %d frames under compute and %d under auto; the stills are equal: %t",
				timestamps, forced, tried, string(still) == string(wantStill))
		}
		var differing int
		for i := range last {
			if max(last[i], wantLast[i])-min(last[i], wantLast[i]) > 8 {
				differing++
			}
		}
		if differing > len(last)/200 {
			t.Errorf("timestamps %s: a trial leaves %d values changed", timestamps, differing)
		}
	}
}

func spanNames(spans []gpu.Span) (names []string) {
	for _, span := range spans {
		names = append(names, span.Name)
	}
	return names
}
