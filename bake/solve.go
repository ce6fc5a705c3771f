package bake

import (
	"cmp"
	"math"
	"slices"

	"github.com/scarp3d/scarp/gpu"
)

// solve returns the light on each texel. A round of rays from every texel is traced once, and light then bounces
// along those rays as often as is asked, at little cost. A last gather of many rays sees that rough result.
func (b *baker) solve() ([]value, error) {
	scope := b.device.NewScope()
	defer scope.Release()
	t := b.newTracer(scope)
	if t.failed() {
		return nil, scope.Err()
	}
	n := len(b.texels)
	all := make([]uint32, n)
	for i := range all {
		all[i] = uint32(i)
	}
	write(t, t.lists, 0, all)

	t.runBatches("link", job{}, n, 1, stage{"finding walls", 0.15, 0.18})
	if t.failed() {
		return nil, scope.Err()
	}
	g := newGraph(b, read[uint32](t, t.landing, n))
	t.explore(g, stage{"finding the light", 0.18, 0.24})
	t.bounce(stage{"bouncing", 0.24, 0.36})
	light, variance := t.gather(g, all, stage{"gathering", 0.36, 0.97})
	if t.failed() {
		return nil, scope.Err()
	}
	light = g.denoise(light, variance)
	if err := b.report(stage{"finishing", 0.97, 1}, 0.5); err != nil {
		return nil, err
	}
	for i, donor := range g.donors(func(i int) float32 { return light[i].luminance() }) {
		light[i] = light[donor]
	}
	return light, nil
}

// direct adds the sun's and the lamps' first bounce to the texels' sources.
func (t *tracer) direct(s stage) {
	if t.options.Bounces == 0 {
		return
	}
	lamps := t.lamps()
	for i, lamp := range lamps {
		t.runBatches("direct", lamp, len(t.texels), 1, s.part(i, len(lamps)))
	}
}

// sound traces a round from every texel, which finds the sky and the sources, and notes where its rays land.
func (t *tracer) sound(s stage) {
	t.submit(func(c *gpu.Commands) { c.Clear(t.sums) })
	t.runBatches("gather", job{Aims: t.aims}, len(t.texels), 1, s)
}

// explore takes a first look at the light, to learn which texels must not be seen and which are worth aiming at.
func (t *tracer) explore(g *graph, s stage) {
	n := len(t.texels)
	t.direct(s.part(0, 3))
	write(t, t.entries, 0, t.entriesWith(nil))
	t.sound(stage{s.name, s.part(1, 3).from, s.to})
	glows, sums := read[glow](t, t.shining, n), read[sum](t, t.sums, n)

	sources, arriving := make([]float32, n), make([]float32, n)
	for i := range n {
		sources[i], arriving[i] = luminance(glows[i].Source)*float32(glows[i].Paint>>24)/255, luminance(sums[i].Light)/round
	}
	arriving = g.smooth(arriving, 3)
	donors := g.donors(func(i int) float32 { return arriving[i] + sources[i] })
	write(t, t.entries, 0, t.entriesWith(donors))
	for i := range donors {
		sources[i] = 0
	}
	if table := t.chooseAims(sources, arriving); table != nil {
		t.aims = uint32(n)
		write(t, t.lists, n, table)
	}
	write(t, t.shining, 0, t.glows)
}

// chooseAims returns a table of the texels that outshine their surroundings, as a lamp shade or a patch of sun
// in a room does, or nil. Each is in it as often as it should be aimed at, and gets that chance.
func (s *surface) chooseAims(sources, arriving []float32) []uint32 {
	const contrast = 8 // sunlit ground in the open stays under this
	var power, area float64
	for i, source := range sources {
		power, area = power+float64(source*s.texels[i].Area), area+float64(s.texels[i].Area)
	}
	dimmest := float32(0.02*power/area) + math.SmallestNonzeroFloat32
	var total float64
	weights := make([]float64, len(sources))
	for i, source := range sources {
		if ratio := source / (arriving[i] + dimmest); ratio > contrast {
			weights[i] = float64(ratio) * float64(s.texels[i].Area)
			total += weights[i]
		}
	}
	if total == 0 {
		return nil
	}
	table, reached := make([]uint32, 0, aims), 0.0
	for i, weight := range weights {
		for reached += weight / total * aims; float64(len(table))+0.5 < reached; {
			table = append(table, uint32(i))
			s.glows[i].Chance += 1.0 / aims / s.texels[i].Area
		}
	}
	return table
}

// bounce leaves each texel's glow with all the light that leaves it.
func (t *tracer) bounce(s stage) {
	bounces, all := t.options.Bounces, job{Count: uint32(len(t.texels))}
	if bounces == 0 {
		return
	}
	// A source holds the sun's first bounce, so the sky and what glows have theirs before it goes in.
	t.sound(s.part(0, 4))
	t.run(all, s.part(0, 4), "receive", "send")
	t.direct(s.part(1, 4))
	if bounces > 1 {
		t.sound(s.part(2, 4))
	}
	for i := 1; i < bounces && !t.failed(); i++ {
		t.run(all, s.part(3, 4).part(i, bounces), "receive", "send")
	}
}

// gather traces the rays that make the lightmap, and returns each texel's light and the variance of that.
// It doubles their number again and again, for ever fewer of the noisiest texels.
func (t *tracer) gather(g *graph, active []uint32, s stage) (light []value, variance []float32) {
	const doublings = 3
	n := len(t.texels)
	rounds := (t.options.Samples + 2*round - 1) / (2 * round) // in half of the least number
	j := job{Aims: t.aims, Seed: 1, IsFinal: 1}
	t.submit(func(c *gpu.Commands) { c.Clear(t.sums) })
	t.runBatches("gather", j, n, rounds, s.part(0, 8))
	light, variance = make([]value, n), make([]float32, n)
	for i, total := range read[sum](t, t.sums, n) {
		light[i] = total.mean()
	}
	for step := 0; len(active) > 0 && !t.failed(); step++ {
		share := s.part(step, 1+doublings)
		share.from = max(share.from, s.part(0, 8).to)
		write(t, t.lists, 0, active)
		t.runBatches("gather", j, len(active), rounds<<step, share)
		// The mean moves by half the difference between two halves of the rays, which is as large as its error.
		sums := read[sum](t, t.sums, n)
		for _, i := range active {
			before := light[i]
			light[i] = sums[i].mean()
			variance[i] = light[i].distanceSquared(&before)
		}
		if step == doublings {
			break
		}
		active = noisiest(g, light, variance, active, n>>step)
	}
	return light, variance
}

// noisiest returns those of some texels that the filter could not make smooth, up to some number of the worst.
func noisiest(g *graph, light []value, variance []float32, among []uint32, most int) (chosen []uint32) {
	const tolerable = 0.05 // relative error before filtering
	const unseen = 0.001   // of the mean brightness
	brightness, mean := make([]float32, len(light)), 0.0
	for i := range light {
		brightness[i] = light[i].luminance()
		mean += float64(brightness[i]) / float64(len(light))
	}
	// A choice made from its neighbours does not favour a texel's own lucky rays.
	brightness, variance = g.smooth(brightness, 3), g.smooth(variance, 3)
	noise := func(i uint32) float64 {
		return math.Sqrt(float64(variance[i])) / (float64(brightness[i]) + unseen*mean)
	}
	for _, i := range among {
		if noise(i) > tolerable {
			chosen = append(chosen, i)
		}
	}
	if len(chosen) > most {
		slices.SortFunc(chosen, func(a, b uint32) int { return cmp.Compare(noise(b), noise(a)) })
		chosen = chosen[:most]
		slices.Sort(chosen)
	}
	return chosen
}
