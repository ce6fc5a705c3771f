package render_test

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp"
)

// isSky reports whether a pixel of a position or depth view shows no surface. Such pixels are NaN.
func isSky(p [3]float32) bool { return math.IsNaN(float64(p[0])) }

// probeSize is the side of centerPixel's picture. It is odd, so that one pixel lies on the camera's axis.
const probeSize = 65

// centerPixel renders a view and returns the value of the pixel on the camera's axis.
func centerPixel(r *scarp.Renderer, scene *scarp.Scene, view scarp.View) scarp.Vec3 {
	return vecOf(must(r.Floats(scene, view, probeSize, probeSize)).At(probeSize/2, probeSize/2))
}

func near(a, b scarp.Vec3, tolerance float64) bool { return a.Sub(b).Len() <= tolerance }

// countChangedPositions compares two position views exactly. Sky pixels, which are NaN, count as equal.
func countChangedPositions(a, b *scarp.Floats) (count int) {
	for i, p := range a.Pixels {
		if q := b.Pixels[i]; p != q && (!isSky(p) || !isSky(q)) {
			count++
		}
	}
	return count
}

// countDifferingBytes counts the bytes that differ by more than a tolerance.
func countDifferingBytes(a, b []byte, tolerance int) (count int) {
	for i := range a {
		if int(max(a[i], b[i])-min(a[i], b[i])) > tolerance {
			count++
		}
	}
	return count
}

// percentile returns the value that a fraction, from 0 to 1, of the values do not exceed.
func percentile(values []float64, fraction float64) float64 {
	return slices.Sorted(slices.Values(values))[int(fraction*float64(len(values)-1))]
}

// fractionWithin returns the fraction of the errors that are at most limit.
func fractionWithin(errors []float64, limit float64) (fraction float64) {
	for _, e := range errors {
		if e <= limit {
			fraction++
		}
	}
	return fraction / float64(len(errors))
}

func meanError(errors []float64) (sum float64) {
	for _, e := range errors {
		sum += e
	}
	return sum / float64(len(errors))
}
