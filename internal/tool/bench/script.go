package bench

import (
	"math"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/vec"
)

const (
	pathFrames     = 120 // two seconds at 60 Hz
	maxAfterFrames = 8   // that are timed after a cut

	// A fast turn goes right for some frames, and then twice as far left. Turning on would leave the built-in landscape.
	turnDegrees   = 6 // in each frame
	rightFrames   = 8
	maxTurnFrames = 3 * rightFrames
)

// The phases of a flight, in order. Only a shaded one has a turn and a cut.
const (
	steadyPhase = "steady"
	turnPhase   = "turn"
	cutPhase    = "cut"
)

// script is the cameras of a flight's consecutive frames.
type script struct {
	leadIn    []scarp.Camera
	cameras   []scarp.Camera
	turn, cut int // the first frame of each phase, or len(cameras) if there is none
}

func (s script) steady() []scarp.Camera { return s.cameras[:s.turn] }

// pathTime returns the place on the path of a point in the steady phase, where frame i lasts from i to i+1.
// With fewer frames than the path has, they are its middle ones, at its own rate. More are spread over the whole path.
func (o Options) pathTime(frame float64) float64 {
	whole := max(o.Frames, pathFrames)
	return (float64((whole-o.Frames)/2) + frame) / float64(whole)
}

func newScript(f Flight, o Options) (s script) {
	along := func(frame int) scarp.Camera { return f.Camera(o.pathTime(float64(frame) + 0.5)) }
	for i := range o.LeadIn {
		s.leadIn = append(s.leadIn, along(i-o.LeadIn))
	}
	for i := range o.Frames {
		s.cameras = append(s.cameras, along(i))
	}
	s.turn, s.cut = o.Frames, o.Frames
	if f.Cut == nil {
		return s
	}
	for i := range min(o.Frames, maxTurnFrames) {
		steps := min(i+1, 2*rightFrames-(i+1))
		s.cameras = append(s.cameras, turned(along(s.turn+i), float64(steps*turnDegrees), f.Orbits))
	}
	s.cut = len(s.cameras)
	for i := range 1 + min((o.Frames+1)/2, maxAfterFrames) {
		s.cameras = append(s.cameras, f.Cut(float64(i)/pathFrames))
	}
	return s
}

// turned returns a camera that looks some degrees further to the right, having turned about its eye or orbited its target.
func turned(c scarp.Camera, degrees float64, orbits bool) scarp.Camera {
	sin, cos := math.Sincos(vec.Radians(degrees))
	ahead := c.Target.Sub(c.Eye)
	ahead.X, ahead.Z = ahead.X*cos-ahead.Z*sin, ahead.X*sin+ahead.Z*cos
	if orbits {
		c.Eye = c.Target.Sub(ahead)
	} else {
		c.Target = c.Eye.Add(ahead)
	}
	return c
}
