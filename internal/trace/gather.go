package trace

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/trace/progress"
	"github.com/scarp3d/scarp/internal/trace/texelgraph"
)

// finalGather traces the rays that make the lightmap, with adaptive sampling. Every texel gets the minimum number
// of rays, in two halves. Then the number is doubled several times, for ever fewer of the noisiest texels.
func (t *tracer) finalGather(graph *texelgraph.Graph, minSamples int, stage progress.Stage) *Solution {
	const doublings = 3
	n := len(t.geometry.Texels)
	rounds := (minSamples + 2*raysPerRound - 1) / (2 * raysPerRound) // in each half
	b := batch{EmitterTable: t.emitterTable, Seed: 1, IsFinal: 1}    // another seed than that of the recorded rays
	s := &Solution{Light: make([]TexelLight, n), Variance: make([]float32, n), Graph: graph}

	firstHalf := stage.Part(0, 2*(1+doublings))
	t.clearAccumulators()
	t.dispatchInBatches(t.kernels.gather, b, n, rounds, firstHalf)
	for i, sum := range read[accumulator](t, t.buffers.accumulators, n) {
		s.Light[i] = sum.mean()
	}

	active := allTexels(t.geometry)
	for step := 0; len(active) > 0 && !t.failed(); step++ { // step 0 is the second half
		part := stage.Part(step, 1+doublings)
		part.From = max(part.From, firstHalf.To)
		write(t, t.buffers.texelLists, 0, active)
		t.dispatchInBatches(t.kernels.gather, b, len(active), rounds<<step, part)
		sums := read[accumulator](t, t.buffers.accumulators, n)
		if t.failed() {
			break
		}
		// Doubling the rays moves the mean by half the difference between the two halves, which is an estimate of its error.
		for _, i := range active {
			before := s.Light[i]
			s.Light[i] = sums[i].mean()
			s.Variance[i] = s.Light[i].DistanceSquared(&before)
		}
		if step == doublings {
			break
		}
		active = s.noisiest(t.ctx, active, n>>step)
	}
	return s
}

// noisiest returns, in order of index, the candidates that are too noisy to leave to the denoiser, up to a limit.
func (s *Solution) noisiest(ctx context.Context, candidates []uint32, limit int) (chosen []uint32) {
	const (
		maxNoise  = 0.05  // the relative error that is left to the denoiser
		darkShare = 0.001 // of the mean luminance: noise in texels darker than this does not show
	)
	brightness, mean := make([]float32, len(s.Light)), 0.0
	for i := range s.Light {
		brightness[i] = s.Light[i].Luminance()
		mean += float64(brightness[i]) / float64(len(s.Light))
	}
	// Choosing by a texel's own rays would bias its mean, so the choice is made from its neighbourhood.
	brightness, variance := s.Graph.Smooth(ctx, brightness, smoothingPasses), s.Graph.Smooth(ctx, s.Variance, smoothingPasses)
	noise := func(i uint32) float64 {
		return math.Sqrt(float64(variance[i])) / (float64(brightness[i]) + darkShare*mean)
	}
	for _, i := range candidates {
		if noise(i) > maxNoise {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) > limit {
		slices.SortFunc(chosen, func(a, b uint32) int { return cmp.Compare(noise(b), noise(a)) })
		chosen = chosen[:limit]
		slices.Sort(chosen)
	}
	return chosen
}
