package bake

import (
	"math"
	"math/bits"

	"github.com/scarp3d/scarp/internal/parallel"
)

// value is a texel's light in red, green and blue, and then its lean.
type value [6]float32

func luminance(c [3]float32) float32 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

func (v *value) luminance() float32 { return luminance([3]float32(v[:3])) }

func (v *value) distanceSquared(other *value) float32 {
	r, g, b := v[0]-other[0], v[1]-other[1], v[2]-other[2]
	return (r*r + g*g + b*b) / 3
}

func (v *value) add(other *value, weight float32) {
	for k := range v {
		v[k] += other[k] * weight
	}
}

func (v *value) scaled(by float32) (out value) {
	out.add(v, by)
	return out
}

func (s *sum) mean() value {
	v := value{s.Light[0], s.Light[1], s.Light[2], s.Lean[0], s.Lean[1], s.Lean[2]}
	return v.scaled(1 / float32(max(s.Rays, 1)))
}

// each calls body for every texel, on all cores, unless the context ends.
func (g *graph) each(body func(i int)) {
	const chunk = 4096
	parallel.For((len(g.links)+chunk-1)/chunk, func(c int) {
		if g.ctx.Err() != nil {
			return
		}
		for i := c * chunk; i < min((c+1)*chunk, len(g.links)); i++ {
			body(i)
		}
	})
}

// smooth returns values after averaging each with its neighbours some times.
func (g *graph) smooth(values []float32, times int) []float32 {
	for range times {
		next := make([]float32, len(values))
		g.each(func(i int) {
			total := values[i]
			for left := g.links[i].open; left != 0; left &= left - 1 {
				total += values[g.neighbour(i, bits.TrailingZeros8(left))]
			}
			next[i] = total / float32(1+bits.OnesCount8(g.links[i].open))
		})
		values = next
	}
	return values
}

// reach returns the texel some steps along a way, or -1 if a wall or the chart's edge comes first.
func (g *graph) reach(i, way, steps int) int {
	for range steps {
		if g.links[i].open>>way&1 == 0 {
			return -1
		}
		i = g.neighbour(i, way)
	}
	return i
}

// doubtSpecks raises the variance of each texel that outshines all around it. A few lucky rays can fall
// evenly in the two halves that its noise was judged from.
func (g *graph) doubtSpecks(light []value, variance []float32) {
	g.each(func(i int) {
		open, around := g.links[i].open, float32(0)
		if open&bits.Reverse8(open) == 0 { // in a corner, where an even gradient has its peak
			return
		}
		for left := open; left != 0; left &= left - 1 {
			around = max(around, light[g.neighbour(i, bits.TrailingZeros8(left))].luminance())
		}
		if excess := light[i].luminance() - around; excess > 0 {
			variance[i] = max(variance[i], excess*excess)
		}
	})
}

// between returns the mean of a and b that an even gradient leaves right for a texel between them.
// Their shares are not a half under a lens, or beside a chart's edge.
func (g *graph) between(light []value, i, a, b int) value {
	here := widen(g.texels[i].Position)
	toA, toB := widen(g.texels[a].Position).Sub(here).Len(), widen(g.texels[b].Position).Sub(here).Len()
	share := float32((toB + 1e-30) / (toA + toB + 2e-30))
	mean := light[a].scaled(share)
	mean.add(&light[b], 1-share)
	return mean
}

// denoise averages texels that differ by no more than their noise, in ever longer strides (Schied et al. 2017).
// So it leaves alone what the rays have resolved. It takes opposite neighbours together, whose mean an even gradient does not move.
func (g *graph) denoise(light []value, variance []float32) []value {
	const leeway = 8    // times the variance of a difference, at which its weight is 1/e
	const unseen = 1e-5 // relative variance
	variance = g.smooth(variance, 2)
	g.doubtSpecks(light, variance)
	for _, stride := range []int{1, 2, 4, 8} {
		next, nextVariance := make([]value, len(light)), make([]float32, len(light))
		g.each(func(i int) {
			total, weights, spread := light[i], float32(1), variance[i]
			floor := unseen*light[i].luminance()*light[i].luminance() + 1e-30
			for way, step := range ways[:4] {
				a, b := g.reach(i, way, stride), g.reach(i, 7-way, stride)
				if a < 0 && b < 0 {
					continue
				}
				weight, strictness := 1/float32(step[0]*step[0]+step[1]*step[1]), float32(1)
				if a < 0 || b < 0 {
					a, b, weight, strictness = max(a, b), max(a, b), weight/2, 2
				}
				mean, meanVariance := g.between(light, i, a, b), (variance[a]+variance[b])/4*strictness
				if farA, farB := g.reach(a, way, stride), g.reach(b, 7-way, stride); stride > 1 && a != b && farA >= 0 && farB >= 0 {
					// A bend moves the mean of the pair beyond four times as much. Taking that out keeps the depth of a small shade.
					far := g.between(light, i, farA, farB)
					mean = mean.scaled(4.0 / 3)
					mean.add(&far, -1.0/3)
				}
				weight *= float32(math.Exp(-float64(strictness * light[i].distanceSquared(&mean) / (leeway*(variance[i]+meanVariance) + floor))))
				total.add(&mean, weight)
				weights, spread = weights+weight, spread+weight*weight*meanVariance
			}
			// Neighbours now share rays, so the next pass gains less than independent ones would.
			next[i], nextVariance[i] = total.scaled(1/weights), min(1.5*spread/(weights*weights), variance[i])
		})
		light, variance = next, nextVariance
	}
	return light
}
