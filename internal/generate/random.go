package generate

// random is a SplitMix64 generator (Steele, Lea and Flood 2014). Its value is its state, so a constant serves as a seed.
type random uint64

const goldenRatio64 = 0x9e3779b97f4a7c15 // 2^64 over the golden ratio: the generator's increment

// splitMix64 is the generator's output function.
func splitMix64(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// fork returns an unrelated stream for each key, and leaves r as it is.
func (r random) fork(key int) random {
	return random(splitMix64(uint64(r)*goldenRatio64 + uint64(key)))
}

// unit draws from 0..1, excluding 1.
func (r *random) unit() float32 {
	const mantissaBits = 24
	*r += goldenRatio64
	return float32(int32(splitMix64(uint64(*r))>>(64-mantissaBits))) / (1 << mantissaBits)
}

// signed draws from -1..1.
func (r *random) signed() float32 { return 2*r.unit() - 1 }

// uniform draws from an interval.
func (r *random) uniform(s interval) float32 { return s.at(r.unit()) }
