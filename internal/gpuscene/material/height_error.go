package gpumaterial

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/scarp3d/scarp/internal/codec/plane"
	"github.com/scarp3d/scarp/internal/parallel"
	"github.com/scarp3d/scarp/material"
)

// heightMap measures how well triangles of each size approximate a height map, by Monte Carlo sampling.
// Heights are from 0 to 1. All lengths are in units of a repeat's width.
type heightMap struct {
	heights        plane.Plane
	min, max, mean float64
	peakUV         [2]float64 // of the highest texel

	errors map[errorQuery][]float64 // over the query's depth, at each length that is measured
}

func newHeightMap(heights plane.Plane) heightMap {
	highest := slices.Max(heights.Values)
	peak := slices.Index(heights.Values, highest)
	return heightMap{
		heights: heights,
		min:     float64(slices.Min(heights.Values)), max: float64(highest), mean: float64(heights.Resized(1, 1).Values[0]),
		peakUV: [2]float64{(float64(peak%heights.Width) + 0.5) / float64(heights.Width), (float64(peak/heights.Width) + 0.5) / float64(heights.Height)},
		errors: map[errorQuery][]float64{},
	}
}

type errorMetric int

const (
	// percentileDistance is the shortest distance to the surface. It covers 99% of points, and twice it covers 99.9% and the highest peak.
	percentileDistance errorMetric = iota
	// maxHeightDifference is the greatest difference in height.
	maxHeightDifference
)

// errorQuery is everything besides a triangle's size that its error depends on.
type errorQuery struct {
	metric   errorMetric
	depth    float64 // the distance from height 0 to height 1
	seamless bool    // the map does not repeat, so there is no step from its last texel to its first
	extraV   float64 // the repeats along v in one along u, less 1
	hex      material.Hex
}

// The error is measured at every half octave of length, from half a texel to one repeat. At greater lengths it rises no further,
// since a triangle's corners are already unrelated. It is measured again for every sixteenth of an octave of depth that is asked for.
const (
	lengthsPerOctave = 2
	depthsPerOctave  = 16
)

// triangleError returns the error of right triangles with a hypotenuse of some length.
func (h *heightMap) triangleError(length float64, q errorQuery) float64 {
	depth := q.depth
	shortest := 0.5 / float64(max(h.heights.Width, h.heights.Height))
	// The error grows at most in proportion to the depth, so that of the next lower depth can be scaled up.
	q.depth = math.Exp2(math.Floor(math.Log2(depth)*depthsPerOctave) / depthsPerOctave)
	errors := h.errors[q]
	if errors == nil {
		errors = make([]float64, lengthsPerOctave*int(math.Log2(1/shortest))+1)
		parallel.For(len(errors), func(step int) {
			errors[step] = h.measure(shortest*math.Exp2(float64(step)/lengthsPerOctave), q) / q.depth
		})
		h.errors[q] = errors
	}
	if length <= shortest {
		return depth * errors[0] * length / shortest // bilinear filtering leaves creases, whose error is linear in the length
	}
	last := len(errors) - 1
	step, fraction := math.Modf(min(math.Log2(length/shortest)*lengthsPerOctave, float64(last)))
	shorter, longer := errors[int(step)], errors[min(int(step)+1, last)]
	if shorter == 0 {
		return depth * longer * fraction
	}
	return depth * shorter * math.Pow(longer/shorter, fraction) // errors follow a power of the length
}

// errorSample is a point of a triangle whose corners lie on the surface, with an upper bound on its distance from the surface.
type errorSample struct{ u, v, height, distance float64 }

// measure samples the error of randomly placed triangles. Its seed is fixed, so the result is repeatable.
func (h *heightMap) measure(length float64, q errorQuery) float64 {
	const (
		sampleCount, peakSampleCount = 4000, 16
		unsampledMargin              = 1.25 // an allowance for greater errors between the samples
	)
	random := rand.New(rand.NewPCG(1, 1))
	leg, extent := length/math.Sqrt2, max(1, 1/(1+q.extraV))
	if q.hex.Enabled {
		extent = TilingPeriod // so that many hexagons meet
	}
	var farthest [sampleCount/100 + 1]float64 // the greatest distances so far, in ascending order
	for range sampleCount {
		s := h.sampleTriangle(leg, extent, q, random)
		if s.distance > farthest[0] && q.metric == percentileDistance {
			h.refineDistance(&s, q, farthest[0])
		}
		if s.distance > farthest[0] {
			rank, _ := slices.BinarySearch(farthest[:], s.distance)
			copy(farthest[:], farthest[1:rank])
			farthest[rank-1] = s.distance
		}
	}
	last := len(farthest) - 1
	if q.metric == maxHeightDifference {
		return min(unsampledMargin*farthest[last], (h.max-h.min)*q.depth)
	}
	worst := max(farthest[last-sampleCount/100], farthest[last-sampleCount/1000]/2)
	for range peakSampleCount {
		worst = max(worst, h.silhouetteError(leg, q, random)/2)
	}
	return worst
}

// sampleTriangle returns a random point of a right triangle at a random rotation, somewhere in a square of the map.
func (h *heightMap) sampleTriangle(leg, extent float64, q errorQuery, random *rand.Rand) errorSample {
	u, v, s, t := extent*random.Float64(), extent*random.Float64(), random.Float64(), random.Float64()
	if s+t > 1 {
		s, t = 1-s, 1-t
	}
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	x, y := u-leg*(s*cos-t*sin), v-leg*(s*sin+t*cos)
	corner := h.at(q, x, y)
	height := corner + s*(h.at(q, x+leg*cos, y+leg*sin)-corner) + t*(h.at(q, x-leg*sin, y+leg*cos)-corner)
	return errorSample{u, v, height, math.Abs(height-h.at(q, u, v)) * q.depth}
}

// silhouetteError returns how far the silhouette at the highest peak falls, under a randomly placed grid of right triangles.
//
// A silhouette runs over the highest drawn point along the line of sight. This follows that line for one hypotenuse, over which
// the base surface is as good as flat. It is taken to fall no lower than the mean.
func (h *heightMap) silhouetteError(leg float64, q errorQuery, random *rand.Rand) float64 {
	const steps = 8
	u, v := h.peakUV[0], h.peakUV[1]/(1+q.extraV)
	peakS, peakT := random.Float64(), random.Float64() // in the grid
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	vertex := func(s, t float64) float64 {
		return h.at(q, u+leg*((s-peakS)*cos-(t-peakT)*sin), v+leg*((s-peakS)*sin+(t-peakT)*cos))
	}
	sightS, sightT := math.Sincos(2 * math.Pi * random.Float64())
	top := h.mean
	for i := range steps + 1 {
		along := math.Sqrt2 * (float64(i)/steps - 0.5)
		s, t := peakS+along*sightS, peakT+along*sightT
		column, row := math.Floor(s), math.Floor(t)
		s, t = s-column, t-row
		corner := math.Floor(s + t) // 1 beyond the square's diagonal
		s, t = s+corner*(1-s-t), t+corner*(1-s-t)
		top = max(top, math.Abs(1-s-t)*vertex(column+corner, row+corner)+s*vertex(column+1, row)+t*vertex(column, row+1))
	}
	return (h.at(q, u, v) - top) * q.depth
}

// refineDistance searches for a point of the surface that is nearer to a sample than the one straight above or below,
// until it has one within a distance that is good enough. It follows a spiral, and then takes Gauss-Newton steps from the best point of that.
func (h *heightMap) refineDistance(s *errorSample, q errorQuery, goodEnough float64) {
	const (
		spiralPoints, newtonSteps = 28, 3
		rim                       = 0.8                   // of the distance so far: a point any farther to the side could hardly be nearer
		goldenSin, goldenCos      = 0.6754903, -0.7373689 // of the golden angle
	)
	riseAt := func(x, y float64) float64 { return (h.at(q, s.u+x, s.v+y) - s.height) * q.depth }
	var x, y float64 // of the nearest point, from the sample
	try := func(atX, atY float64) (rise float64) {
		rise = riseAt(atX, atY)
		if squared := atX*atX + atY*atY + rise*rise; squared < s.distance*s.distance {
			x, y, s.distance = atX, atY, math.Sqrt(squared)
		}
		return rise
	}
	maxRadius, cos, sin := s.distance, 1.0, 0.0
	for i := 0; i < spiralPoints && s.distance > goodEnough; i++ {
		radius := min(maxRadius*(float64(i)+0.5)/spiralPoints, rim*s.distance)
		try(radius*cos, radius*sin)
		cos, sin = cos*goldenCos-sin*goldenSin, sin*goldenCos+cos*goldenSin
	}
	if s.distance <= goodEnough {
		return
	}
	atX, atY, rise := x, y, riseAt(x, y)
	for i := 0; i < newtonSteps && s.distance > goodEnough; i++ { // each goes to the foot of the perpendicular on the tangent plane
		step := s.distance / 4
		slopeX, slopeY := (try(atX+step, atY)-rise)/step, (try(atX, atY+step)-rise)/step
		along := (slopeX*atX + slopeY*atY - rise) / (1 + slopeX*slopeX + slopeY*slopeY)
		atX, atY = along*slopeX, along*slopeY
		rise = try(atX, atY)
	}
}

// at returns the height at a point. A seamless map continues as its mirror image.
func (h *heightMap) at(q errorQuery, u, v float64) float64 {
	if q.hex.Enabled {
		return h.hexTiledAt(q, u, v)
	}
	if q.seamless {
		mirror := func(x float64, texels int) float64 {
			inset := 0.5 / float64(texels)
			return min(max(math.Abs(x-2*math.Round(x/2)), inset), 1-inset)
		}
		u, v = mirror(u, h.heights.Width), mirror(v, h.heights.Height)
	}
	return h.heights.At(u, v*(1+q.extraV))
}

// hexMinHeightWeight is the factor on a hexagon's weight where its height is 0. The factor is 1 at height 1, so high points show through.
const hexMinHeightWeight = 0.5

// hexTiledAt blends three hexagons as the shaders do, since the surface is steeper where they meet than the map is.
// Its random offsets differ from the shaders', and it leaves out the rotations. Neither changes the error.
func (h *heightMap) hexTiledAt(q errorQuery, u, v float64) float64 {
	y := v / q.hex.Size * 2 / math.Sqrt(3)
	x := u/q.hex.Size - y/2
	column, row := math.Floor(x), math.Floor(y)
	x, y = x-column, y-row
	type corner struct{ column, row, weight float64 }
	corners := [3]corner{{0, 0, 1 - x - y}, {1, 0, x}, {0, 1, y}}
	if x+y > 1 {
		corners = [3]corner{{1, 1, x + y - 1}, {1, 0, 1 - y}, {0, 1, 1 - x}}
	}
	var sum, total float64
	for _, c := range corners {
		random := rand.NewPCG(uint64(int64(column+c.column)), uint64(int64(row+c.row))).Uint64()
		height := h.heights.At(u+float64(random>>48)/(1<<16), v*(1+q.extraV)+float64(uint16(random))/(1<<16))
		weight := math.Pow(c.weight*(hexMinHeightWeight+(1-hexMinHeightWeight)*height), q.hex.Sharpness)
		sum, total = sum+weight*height, total+weight
	}
	return sum / total
}
