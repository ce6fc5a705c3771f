package filter

import (
	"context"

	"github.com/chewxy/math32"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
	"github.com/scarp3d/scarp/internal/vec"
)

// Denoise returns a solution's light after an à-trous filter that is guided by the variance (Schied et al. 2017).
// It averages texels that differ by no more than their noise, so it keeps the detail that the rays have resolved,
// and it never crosses a wall. The result is invalid if the context has ended.
func Denoise(ctx context.Context, s *trace.Solution, texels []trace.Texel) []trace.TexelLight {
	const variancePasses = 2
	d := denoiser{graph: s.Graph, texels: texels, light: s.Light, variance: s.Graph.Smooth(ctx, s.Variance, variancePasses)}
	d.graph.ForEach(ctx, d.raiseFireflyVariance)
	for _, stride := range []int{1, 2, 4, 8} {
		light, variance := make([]trace.TexelLight, len(texels)), make([]float32, len(texels))
		d.graph.ForEach(ctx, func(i int) { light[i], variance[i] = d.filter(i, stride) })
		d.light, d.variance = light, variance
	}
	return d.light
}

// denoiser holds the input of one pass.
type denoiser struct {
	graph    *texelgraph.Graph
	texels   []trace.Texel
	light    []trace.TexelLight
	variance []float32
}

// raiseFireflyVariance treats the amount by which a texel outshines all its neighbours as noise. The estimate of its
// variance misses a few bright rays that fall equally in the two halves that it was made from.
func (d *denoiser) raiseFireflyVariance(i int) {
	if d.graph.IsCorner(i) { // where a linear gradient has its peak
		return
	}
	var brightest float32
	for _, j := range d.graph.OpenNeighbours(i) {
		brightest = max(brightest, d.light[j].Luminance())
	}
	if excess := d.light[i].Luminance() - brightest; excess > 0 {
		d.variance[i] = max(d.variance[i], excess*excess)
	}
}

// filter returns a texel's light and variance after one pass. Opposite neighbours are taken as a pair,
// so that a linear gradient passes through unchanged.
func (d *denoiser) filter(i, stride int) (trace.TexelLight, float32) {
	const (
		edgeStopping = 8    // a squared difference of this many times its variance gets a weight of 1/e
		minVariance  = 1e-5 // relative: differences below this do not show
		correlation  = 1.5  // filtered neighbours share rays, so a pass removes less variance than independent ones would
	)
	light, variance := d.light, d.variance
	total, weights, varianceSum := light[i], float32(1), variance[i]
	floor := minVariance*light[i].Luminance()*light[i].Luminance() + 1e-30
	for direction, step := range texelgraph.Steps[:4] {
		opposite := texelgraph.Opposite(direction)
		a, b := d.graph.Walk(i, direction, stride), d.graph.Walk(i, opposite, stride)
		if a < 0 && b < 0 {
			continue
		}
		weight, strictness := 1/float32(step[0]*step[0]+step[1]*step[1]), float32(1)
		if a < 0 || b < 0 { // a neighbour with no partner would shift a gradient, so it counts for less
			a, b, weight, strictness = max(a, b), max(a, b), weight/2, 2
		}
		mean, meanVariance := d.interpolate(i, a, b), (variance[a]+variance[b])/4*strictness
		if farA, farB := d.graph.Walk(a, direction, stride), d.graph.Walk(b, opposite, stride); stride > 1 && a != b && farA >= 0 && farB >= 0 {
			// Richardson extrapolation: curvature shifts the mean of the pair at twice the distance by four times as much.
			// Cancelling it keeps the depth of a small shadow.
			far := d.interpolate(i, farA, farB)
			mean = mean.Scaled(4.0 / 3)
			mean.Add(&far, -1.0/3)
		}
		weight *= math32.Exp(-strictness * light[i].DistanceSquared(&mean) / (edgeStopping*(variance[i]+meanVariance) + floor))
		total.Add(&mean, weight)
		weights, varianceSum = weights+weight, varianceSum+weight*weight*meanVariance
	}
	return total.Scaled(1 / weights), min(correlation*varianceSum/(weights*weights), variance[i])
}

// interpolate estimates the light at texel i linearly from texels a and b on either side of it. It goes by their distances
// in the world, which differ under a warp and beside the edge of a chart.
func (d *denoiser) interpolate(i, a, b int) trace.TexelLight {
	here := vec.Of(d.texels[i].Position)
	toA, toB := vec.Of(d.texels[a].Position).Sub(here).Len(), vec.Of(d.texels[b].Position).Sub(here).Len()
	share := float32((toB + 1e-30) / (toA + toB + 2e-30))
	mean := d.light[a].Scaled(share)
	mean.Add(&d.light[b], 1-share)
	return mean
}
