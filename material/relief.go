package material

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scarp3d/scarp/internal/plane"
)

// relief is a height map with what the tessellator needs to know of it. Lengths are in repeats.
type relief struct {
	heights   plane.Plane
	low, high float64
	extremes  [2][2]float64 // where the lowest and the highest texel are

	depth  float64 // that errors was measured for
	errors []float64
}

func newRelief(heights plane.Plane) relief {
	r := relief{heights: heights, low: float64(slices.Min(heights.Values)), high: float64(slices.Max(heights.Values))}
	for i, value := range []float64{r.low, r.high} {
		at := slices.Index(heights.Values, float32(value))
		r.extremes[i] = [2]float64{
			(float64(at%heights.Width) + 0.5) / float64(heights.Width),
			(float64(at/heights.Width) + 0.5) / float64(heights.Height),
		}
	}
	return r
}

// The error is measured at every half octave of length, from half a texel to one repeat.
// Past that, a triangle's corners are as unrelated as they will ever be.
const lengthsPerOctave = 2

// error returns the error of triangles with a hypotenuse of some length, for heights 0..1 that span depth.
func (r *relief) error(length, depth float64) float64 {
	shortest := 0.5 / float64(r.heights.Width)
	if r.errors == nil || r.depth != depth {
		r.depth, r.errors = depth, nil
		for step := 0.0; len(r.errors) <= lengthsPerOctave*int(math.Log2(1/shortest)); step++ {
			r.errors = append(r.errors, r.measure(shortest*math.Exp2(step/lengthsPerOctave), depth))
		}
	}
	if length <= shortest {
		return r.errors[0] * length / shortest // bilinear filtering leaves creases, whose error is linear
	}
	last := len(r.errors) - 1
	step, fraction := math.Modf(min(math.Log2(length/shortest)*lengthsPerOctave, float64(last)))
	return r.errors[int(step)]*(1-fraction) + r.errors[min(int(step)+1, last)]*fraction
}

// measure lays right triangles at random on the map, as a projection does, and samples their error.
func (r *relief) measure(length, depth float64) float64 {
	const samples, peakSamples = 3000, 16
	random := rand.New(rand.NewPCG(1, 1))
	leg := length / math.Sqrt2
	errorAt := func(u, v float64) float64 {
		s, t := random.Float64(), random.Float64()
		if s+t > 1 {
			s, t = 1-s, 1-t
		}
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		x, y := u-leg*(s*cos-t*sin), v-leg*(s*sin+t*cos)
		corner := r.heights.At(x, y)
		riseS, riseT := r.heights.At(x+leg*cos, y+leg*sin)-corner, r.heights.At(x-leg*sin, y+leg*cos)-corner
		slope := math.Hypot(riseS, riseT) * depth / leg
		return math.Abs(corner+s*riseS+t*riseT-r.heights.At(u, v)) * depth / math.Hypot(1, slope)
	}
	errors := make([]float64, samples)
	for i := range errors {
		errors[i] = errorAt(random.Float64(), random.Float64())
	}
	slices.Sort(errors)
	worst := max(errors[samples*99/100], errors[samples*999/1000]/2)
	for i := range 2 * peakSamples {
		worst = max(worst, errorAt(r.extremes[i%2][0], r.extremes[i%2][1])/2)
	}
	return worst
}
