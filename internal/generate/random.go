package generate

// random is a stream of pseudo-random numbers; its value is the seed.
type random uint64

const goldenRatio64 = 0x9e3779b97f4a7c15

// scramble is the SplitMix64 finaliser.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// fork returns an unrelated stream for each key, and leaves r as it is.
func (r random) fork(key int) random {
	return random(scramble(uint64(r)*goldenRatio64 + uint64(key)))
}

// unit draws from 0..1, excluding 1.
func (r *random) unit() float32 {
	const mantissaBits = 24
	*r += goldenRatio64
	return float32(int32(scramble(uint64(*r))>>(64-mantissaBits))) / (1 << mantissaBits)
}

// signed draws from -1..1.
func (r *random) signed() float32 { return 2*r.unit() - 1 }

// within draws from a span.
func (r *random) within(s span) float32 { return s.at(r.unit()) }

// span is a range of values.
type span struct{ from, to float32 }

func (s span) at(t float32) float32 { return lerp(s.from, s.to, t) }

// ease is 0 at the span's start and 1 at its end.
func (s span) ease(x float32) float32 { return smoothstep(s.from, s.to, x) }
