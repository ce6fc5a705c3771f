package flight

// spline is a cubic Hermite curve through poses, with continuous velocity.
type spline struct {
	poses      []pose
	velocities []pose // per frame
	frames     []int  // of each pose
}

// newSpline chooses the velocities. The pivot's are those of a non-uniform Catmull-Rom spline.
// The other values take the harmonic mean of the adjacent slopes, which keeps them monotone (Fritsch and Butland 1984).
func newSpline(poses []pose, frames []int, loop bool) spline {
	s, legs := spline{poses, make([]pose, len(poses)), frames}, len(poses)-1
	for i := range poses {
		if !loop && (i == 0 || i == legs) {
			continue
		}
		before, after := (i+legs-1)%legs, i%legs
		if poses[before] == poses[before+1] || poses[after] == poses[after+1] {
			continue // a pause
		}
		for k := range s.velocities[i] {
			in, out := s.slope(before, k), s.slope(after, k)
			switch {
			case k <= pivotZ:
				s.velocities[i][k] = (in*s.duration(after) + out*s.duration(before)) / (s.duration(before) + s.duration(after))
			case in*out > 0: // an overshoot could tip the camera past the vertical
				s.velocities[i][k] = 2 * in * out / (in + out)
			}
		}
	}
	return s
}

func (s spline) duration(leg int) float64 { return float64(s.frames[leg+1] - s.frames[leg]) }

func (s spline) slope(leg, k int) float64 {
	return (s.poses[leg+1][k] - s.poses[leg][k]) / s.duration(leg)
}

// at returns the pose at t, from 0 to 1, along a leg.
func (s spline) at(leg int, t float64) (p pose) {
	for k := range p {
		from, to := s.poses[leg][k], s.poses[leg+1][k]
		bend := (1-t)*s.velocities[leg][k] - t*s.velocities[leg+1][k]
		p[k] = from + (to-from)*t*t*(3-2*t) + bend*t*(1-t)*s.duration(leg)
	}
	return p
}
