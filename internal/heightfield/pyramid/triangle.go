package pyramid

import (
	"math"

	"github.com/chewxy/math32"
)

// triangleError returns how far the samples under a triangle are from its plane, in metres.
// It is 0 for a triangle that is degenerate, or beyond the north or west border.
func (s *Surface) triangleError(a, b, c point, metric Metric) float32 {
	if min(a.x, b.x, c.x, a.z, b.z, c.z) < 0 {
		return 0
	}
	a, b, c = s.clamp(a), s.clamp(b), s.clamp(c)
	area := (b.x-a.x)*(c.z-a.z) - (c.x-a.x)*(b.z-a.z) // signed, and doubled
	if area == 0 {
		return 0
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
	if metric == Vertical {
		return worst
	}
	// The error allowed need only hold for 99 pixels in 100, if no peak exceeds twice that. Smooth ground is near its worst
	// over much of a triangle, but rough ground only at one peak. So this takes a multiple of the RMS error, within a factor of the worst.
	const rmsFactor, maxPeakRatio = 1.6, 1.5
	worst = min(max(rmsFactor*sqrt(sumOfSquares/float32(max(count, 1))), worst/maxPeakRatio), worst)
	slopeX, slopeZ := perColumn/s.CellSize[0], perRow/s.CellSize[1]
	return worst / sqrt(1+slopeX*slopeX+slopeZ*slopeZ) // along the triangle's normal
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
