package generate

// noise describes a sum of octaves of seamless value noise.
type noise struct {
	coarsest, finest int     // lattice cells across the tile, powers of two
	gain             float32 // each octave's amplitude over that of the one before
}

// tile renders the noise with side n; most values lie within -1..1. Octaves are added on the
// way up a pyramid, so all of them together cost little more than the last. Those finer than
// n are left out, as a mipmap would average them out.
func (s noise) tile(n int, seed random) tile {
	var power float32
	for cells, amplitude := s.coarsest, float32(1); cells <= s.finest; cells *= 2 {
		power += amplitude * amplitude
		amplitude *= s.gain
	}
	const smoothingLoss = 0.65 // of amplitude, to subdivision
	amplitude := 1 / (smoothingLoss * sqrt(power))

	t := newTile(min(s.coarsest, n))
	for cells := s.coarsest; cells <= min(s.finest, n); cells *= 2 {
		t = t.resized(cells)
		r := seed.fork(cells)
		for i := range t.v {
			t.v[i] += amplitude * r.signed()
		}
		amplitude *= s.gain
	}
	return t.resized(n)
}
