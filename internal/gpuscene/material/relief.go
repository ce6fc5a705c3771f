package gpumaterial

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// relief is a height map with what the tessellator needs to know of it. Lengths are in repeats.
type relief struct {
	heights         plane.Plane
	low, high, mean float64
	peak            [2]float64 // where the highest texel is

	errors map[gauge][]float64 // by length
}

// gauge is a way of measuring a height map's error.
type gauge struct {
	depth    float64 // that heights from 0 to 1 span
	seamless bool    // the map does not repeat, so there is no step from its last texel to its first
	upright  bool    // the greatest difference in height, in place of a percentile of the distance
	stretch  float64 // how many times shorter a repeat is along v, less 1
	hex      material.Hex
}

// at returns a height. A seamless map goes on as its mirror image.
func (r *relief) at(g gauge, u, v float64) float64 {
	if g.hex.Enabled {
		return r.hexAt(g, u, v)
	}
	if g.seamless {
		fold := func(x float64, texels int) float64 {
			inset := 0.5 / float64(texels)
			return min(max(math.Abs(x-2*math.Round(x/2)), inset), 1-inset)
		}
		u, v = fold(u, r.heights.Width), fold(v, r.heights.Height)
	}
	return r.heights.At(u, v*(1+g.stretch))
}

// hexAt blends three cells as wgsl/gpuscene/material/tiling.wgsl does, though with other random shifts. Where cells
// meet, the surface is steeper than the map is. Turning the cells would not change the error.
func (r *relief) hexAt(g gauge, u, v float64) float64 {
	const floor = 0.5 // HEX_FLOOR
	y := v / g.hex.Size * 2 / math.Sqrt(3)
	x := u/g.hex.Size - y/2
	column, row := math.Floor(x), math.Floor(y)
	x, y = x-column, y-row
	corners := [3][3]float64{{0, 0, 1 - x - y}, {1, 0, x}, {0, 1, y}}
	if x+y > 1 {
		corners = [3][3]float64{{1, 1, x + y - 1}, {1, 0, 1 - y}, {0, 1, 1 - x}}
	}
	var sum, total float64
	for _, c := range corners {
		shift := rand.NewPCG(uint64(int64(column+c[0])), uint64(int64(row+c[1]))).Uint64()
		height := r.heights.At(u+float64(shift>>48)/(1<<16), v*(1+g.stretch)+float64(uint16(shift))/(1<<16))
		say := math.Pow(c[2]*(floor+(1-floor)*height), g.hex.Sharpness)
		sum, total = sum+say*height, total+say
	}
	return sum / total
}

func newRelief(heights plane.Plane) relief {
	r := relief{errors: map[gauge][]float64{}, heights: heights, low: float64(slices.Min(heights.Values)), high: float64(slices.Max(heights.Values))}
	at := slices.Index(heights.Values, float32(r.high))
	r.peak = [2]float64{(float64(at%heights.Width) + 0.5) / float64(heights.Width), (float64(at/heights.Width) + 0.5) / float64(heights.Height)}
	r.mean = float64(heights.Resized(1, 1).Values[0])
	return r
}

// The error is measured at every half octave of length, from half a texel to one repeat.
// Past that, a triangle's corners are as unrelated as they will ever be.
const (
	lengthsPerOctave = 2
	depthsPerOctave  = 4
)

// error returns the error of triangles with a hypotenuse of some length.
func (r *relief) error(length float64, g gauge) float64 {
	depth := g.depth
	shortest := 0.5 / float64(max(r.heights.Width, r.heights.Height))
	// Errors grow with depth, but no faster, so those of the next depth down can be scaled up.
	g.depth = math.Exp2(math.Floor(math.Log2(depth)*depthsPerOctave) / depthsPerOctave)
	errors := r.errors[g]
	if errors == nil {
		errors = make([]float64, lengthsPerOctave*int(math.Log2(1/shortest))+1)
		parallel.For(len(errors), func(step int) {
			errors[step] = r.measure(shortest*math.Exp2(float64(step)/lengthsPerOctave), g) / g.depth
		})
		r.errors[g] = errors
	}
	if length <= shortest {
		return depth * errors[0] * length / shortest // bilinear filtering leaves creases, whose error is linear
	}
	last := len(errors) - 1
	step, fraction := math.Modf(min(math.Log2(length/shortest)*lengthsPerOctave, float64(last)))
	return depth * (errors[int(step)]*(1-fraction) + errors[min(int(step)+1, last)]*fraction)
}

// probe is a point of a triangle laid on the map, with a bound on its distance from the surface.
type probe struct{ u, v, height, distance float64 }

// measure lays right triangles at random on the map, as a projection does, and samples their error.
// The result covers 99% of them, and twice it covers 99.9% and the highest peak.
func (r *relief) measure(length float64, g gauge) float64 {
	depth := g.depth
	const samples, peakSamples = 3000, 16
	random := rand.New(rand.NewPCG(1, 1))
	leg := length / math.Sqrt2
	probeAt := func(u, v float64) probe {
		s, t := random.Float64(), random.Float64()
		if s+t > 1 {
			s, t = 1-s, 1-t
		}
		sin, cos := math.Sincos(2 * math.Pi * random.Float64())
		x, y := u-leg*(s*cos-t*sin), v-leg*(s*sin+t*cos)
		corner := r.at(g, x, y)
		height := corner + s*(r.at(g, x+leg*cos, y+leg*sin)-corner) + t*(r.at(g, x-leg*sin, y+leg*cos)-corner)
		return probe{u, v, height, math.Abs(height-r.at(g, u, v)) * depth}
	}
	probes, extent := make([]probe, samples), max(1, 1/(1+g.stretch))
	if g.hex.Enabled {
		extent = 64 // so that many cells meet
	}
	for i := range probes {
		probes[i] = probeAt(extent*random.Float64(), extent*random.Float64())
	}
	farthestFirst := func(a, b probe) int { return cmp.Compare(b.distance, a.distance) }
	slices.SortFunc(probes, farthestFirst)
	if g.upright {
		const unsampled = 1.25 // for what lies between the samples
		return min(unsampled*probes[0].distance, (r.high-r.low)*depth)
	}
	for i := range probes[:samples/4] { // the rest are too near to reach the percentiles
		r.tighten(&probes[i], g)
	}
	slices.SortFunc(probes, farthestFirst)

	worst := max(probes[samples/100].distance, probes[samples/1000].distance/2)
	for range peakSamples { // an outline runs over the highest ground in line, so above the mean
		worst = max(worst, min(probeAt(r.peak[0], r.peak[1]/(1+g.stretch)).distance, (r.high-r.mean)*depth)/2)
	}
	return worst
}

// tighten looks for a point of the surface that is nearer than the one straight above or below.
func (r *relief) tighten(p *probe, g gauge) {
	const looks, goldenAngle = 24, 2.39996
	within := p.distance
	for i := range looks {
		radius := within * (float64(i) + 0.5) / looks
		sin, cos := math.Sincos(float64(i) * goldenAngle)
		gap := (p.height - r.at(g, p.u+radius*cos, p.v+radius*sin)) * g.depth
		p.distance = min(p.distance, math.Hypot(radius, gap))
	}
}
