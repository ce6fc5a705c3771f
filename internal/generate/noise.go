package generate

// valueNoise describes tiling fractal value noise (fBm): a sum of octaves, each with twice the frequency of the last.
type valueNoise struct {
	coarsest, finest int     // lattice cells across the tile, powers of two
	gain             float32 // the ratio of amplitudes between successive octaves
}

// render returns the noise as a tile with side n; most values lie within -1..1. The sum is upsampled before each finer
// octave is added, so all octaves together cost little more than the finest. Octaves finer than
// n are left out, as a mipmap would average them out.
func (s valueNoise) render(n int, seed random) tile {
	var variance float32
	for cells, amplitude := s.coarsest, float32(1); cells <= s.finest; cells *= 2 {
		variance += amplitude * amplitude
		amplitude *= s.gain
	}
	const subdivisionGain = 0.65 // roughly the fraction of an octave's amplitude that survives B-spline upsampling
	amplitude := 1 / (subdivisionGain * sqrt(variance))

	t := newTile(min(s.coarsest, n))
	for cells := s.coarsest; cells <= min(s.finest, n); cells *= 2 {
		t = t.resized(cells)
		r := seed.fork(cells)
		for i := range t.values {
			t.values[i] += amplitude * r.signed()
		}
		amplitude *= s.gain
	}
	return t.resized(n)
}
