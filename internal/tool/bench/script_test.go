package bench

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
	"github.com/scarp3d/scarp/internal/tool/bench/workload"
	"github.com/scarp3d/scarp/internal/vec"
)

// eastward moves a metre east in each of the path's frames, and looks north.
var eastward = Flight{
	Camera: workload.LinearPath(workload.Pose{}, workload.Pose{X: pathFrames}),
	Cut:    workload.LinearPath(workload.Pose{Y: 9}, workload.Pose{X: pathFrames, Y: 9}),
}

func TestFramesAreConsecutiveAtThePathsRate(t *testing.T) {
	for frames, want := range map[int]struct{ first, step, turn, cut float64 }{
		1: {59.5, 1, 1, 2}, 6: {57.5, 1, 6, 4}, 120: {0.5, 1, 24, 9}, 240: {0.25, 0.5, 24, 9},
	} {
		o := Options{Frames: frames, LeadIn: 3}
		s := newScript(eastward, o)
		if s.turn != frames || s.cut-s.turn != int(want.turn) || len(s.cameras)-s.cut != int(want.cut) {
			t.Fatalf("%d frames: the phases end at %d, %d and %d", frames, s.turn, s.cut, len(s.cameras))
		}
		bearing := 0.0
		for i, c := range slices.Concat(s.leadIn, s.cameras[:s.cut]) {
			frame := i - o.LeadIn
			if frame >= frames+8 {
				bearing -= 6
			} else if frame >= frames {
				bearing += 6
			}
			ahead := vec.Bearing(bearing, 0)
			if math.Abs(c.Eye.X-want.first-float64(frame)*want.step) > 1e-9 || c.Target.Sub(c.Eye).Unit().Sub(ahead).Len() > 1e-9 {
				t.Errorf("%d frames: frame %d has %+v", frames, frame, c)
			}
		}
		if cut, next := s.cameras[s.cut].Eye, s.cameras[s.cut+1].Eye; cut != (vec.V3{Y: 9}) || math.Abs(next.X-1) > 1e-9 {
			t.Errorf("%d frames: the cut goes to %v and %v", frames, cut, next)
		}
		if baselines := (&Trial{Flight: eastward, Options: o}).Cameras(frames); !slices.Equal(baselines, s.steady()) {
			t.Errorf("%d frames: the baselines have other cameras", frames)
		}
	}
}

func TestOrbitKeepsItsTarget(t *testing.T) {
	c := turned(scarp.Camera{Eye: vec.V3{X: 1, Y: 2, Z: 5}, Target: vec.V3{X: 1}}, 90, true)
	if c.Target != (vec.V3{X: 1}) || c.Eye.Sub(vec.V3{X: -4, Y: 2}).Len() > 1e-9 {
		t.Errorf("%+v", c)
	}
}

func TestPercentileHasTheTurnButNotTheCut(t *testing.T) {
	var frames []player.Frame
	for _, ms := range []time.Duration{2, 1, 3, 5, 7, 6, 40, 8, 9} {
		frames = append(frames, player.Frame{Time: ms * time.Millisecond})
	}
	got := newScript(eastward, Options{Frames: 3}).frameTimes(frames, false)
	if got.Median != 2 || got.P99 != 7 || got.Turn != 6 || got.Cut != 40 || got.AfterCut != 9 {
		t.Errorf("%+v", got)
	}
}

func TestMotionOfAWallAndTheSky(t *testing.T) {
	// With a field of view of 90 degrees and 20 rows, a pixel is a metre wide on a wall 10 m ahead.
	after := scarp.Camera{Target: vec.V3{Z: -1}, FOV: 90}
	before := after
	before.Eye, before.Target = vec.V3{X: -2, Y: 1}, vec.V3{X: -2, Y: 1, Z: -1}
	nan := float32(math.NaN())
	positions := &scarp.Floats{Width: 41, Height: 20, Pixels: slices.Repeat([][3]float32{{nan, nan, nan}}, 41*20)}
	positions.Pixels[4*41+23] = [3]float32{3, 5.5, -10}
	for name, c := range map[string]struct {
		before       scarp.Camera
		x, y         int
		wantX, wantY float64
	}{
		"the wall":       {before, 23, 4, 25, 5},
		"the sky":        {before, 7, 3, 7, 3},
		"the sky turned": {turned(after, -45, false), 20, 4, 30, 9.5 - 5.5*math.Sqrt2},
	} {
		if x, y := motionOf(positions, c.before, after)(c.x, c.y); !(math.Hypot(x-c.wantX, y-c.wantY) < 1e-4) {
			t.Errorf("%s was at %v, %v", name, x, y)
		}
	}
	if x, _ := motionOf(positions, turned(after, 180, false), after)(23, 4); !math.IsNaN(x) {
		t.Errorf("a point behind the camera was at %v", x)
	}
}
