package pyramid

import (
	"math"

	"github.com/chewxy/math32"
)

// residual is how far the samples under a triangle are from its plane, vertically and in metres.
type residual struct {
	worst, rms   float32
	slopeSquared float32 // of the plane
	measured     bool    // false for a triangle that is degenerate, or beyond the north or west border
}

// The error allowed need only hold for 99 pixels in 100, if no peak exceeds twice that. Smooth ground is near its worst
// over much of a triangle, but rough ground only at one peak. So an error is a multiple of the RMS, within a factor of the worst.
const rmsFactor, maxPeakRatio = 1.9, 1.75

// Rough ground is steeper than the triangle over it, so its nearest point is nearer than the triangle's normal suggests.
// A residual whose wavelength is about the edge's length has an RMS slope of roughnessSlope times its RMS over that length.
// Beyond maxRoughnessSlope, a triangle has too few samples for that to hold.
const roughnessSlope, maxRoughnessSlope = 8, 0.9

// morphMargin allows for the error that a new vertex leaves until it has finished morphing: see TERRAIN_MORPH_SPAN.
const morphMargin = 1.06

// distances returns the distance to the surface that most of a triangle is within, and the least error that its highest peak allows.
// The length is that of its hypotenuse, in metres.
func (r residual) distances(length float32) (most, peak float32) {
	roughness := min(roughnessSlope*r.rms/length, maxRoughnessSlope)
	most = min(rmsFactor*r.rms, r.worst) / sqrt(1+r.slopeSquared+roughness*roughness)
	return morphMargin * most, morphMargin * r.worst / (maxPeakRatio * sqrt(1+r.slopeSquared))
}

// diamondError returns the error, in metres, of the edge that starts at a sample and has its middle a step away.
func (s *Surface) diamondError(start, step point, metric Metric) float32 {
	middle := point{start.x + step.x, start.z + step.z}
	end := point{middle.x + step.x, middle.z + step.z}
	left := s.residualUnder(start, end, point{middle.x - step.z, middle.z + step.x})
	right := s.residualUnder(start, end, point{middle.x + step.z, middle.z - step.x})
	if metric == Vertical {
		return max(left.worst, right.worst)
	}
	length := 2 * s.unit() * sqrt(float32(step.x*step.x+step.z*step.z))
	leftMost, leftPeak := left.distances(length)
	rightMost, rightPeak := right.distances(length)
	squares := leftMost*leftMost + rightMost*rightMost
	if left.measured && right.measured { // they are bisected together, so their pixels count together
		squares /= 2
	}
	return max(sqrt(squares), leftPeak, rightPeak)
}

func (s *Surface) residualUnder(a, b, c point) residual {
	if min(a.x, b.x, c.x, a.z, b.z, c.z) < 0 {
		return residual{}
	}
	a, b, c = s.clamp(a), s.clamp(b), s.clamp(c)
	area := (b.x-a.x)*(c.z-a.z) - (c.x-a.x)*(b.z-a.z) // signed, and doubled
	if area == 0 {
		return residual{}
	}
	if area < 0 {
		b, c, area = c, b, -area
	}
	origin := s.At(a.x, a.z)
	riseB, riseC := s.At(b.x, b.z)-origin, s.At(c.x, c.z)-origin
	perColumn := (riseB*float32(c.z-a.z) - riseC*float32(b.z-a.z)) / float32(area)
	perRow := (riseC*float32(b.x-a.x) - riseB*float32(c.x-a.x)) / float32(area)

	var worst, sumOfSquares float32
	count := -3 // the corners are on the plane, and do not count toward the mean
	minX, maxX := min(a.x, b.x, c.x), max(a.x, b.x, c.x)
	for z, maxZ := min(a.z, b.z, c.z), max(a.z, b.z, c.z); z <= maxZ; z++ {
		from, to := clipSpan(minX, maxX, z, a, b)
		from, to = clipSpan(from, to, z, b, c)
		from, to = clipSpan(from, to, z, c, a)
		samples, plane := s.row(z)[1:], perRow*float32(z-a.z)
		for x := from; x <= to; x++ {
			gap := math32.Abs(samples[x] - origin - plane - perColumn*float32(x-a.x))
			sumOfSquares += gap * gap
			if gap > worst {
				worst = gap
			}
		}
		count += max(to-from+1, 0)
	}
	slopeX, slopeZ := perColumn/s.CellSize[0], perRow/s.CellSize[1]
	return residual{worst, sqrt(sumOfSquares / float32(max(count, 1))), slopeX*slopeX + slopeZ*slopeZ, count > 0}
}

// clipSpan clips an inclusive span of columns in row z to the inner side of the edge from p to q.
func clipSpan(from, to, z int, p, q point) (int, int) {
	dx, dz := q.x-p.x, q.z-p.z
	var x float64
	switch {
	case dz == 0:
		return from, to
	case dx == 0:
		x = float64(p.x)
	default:
		x = float64(p.x) + float64(dx*(z-p.z))/float64(dz)
	}
	if dz > 0 {
		return from, min(to, int(math.Floor(x)))
	}
	return max(from, int(math.Ceil(x))), to
}
