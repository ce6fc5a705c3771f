// Hashes, and points that fill a square evenly.

// The PCG hash (Jarzynski and Olano 2020).
fn scrambled(x: u32) -> u32 {
    let state = x * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// From 0 to just under 1.
fn fraction_of(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// Owen's scrambling of a fraction whose bits are reversed, as a hash in which no bit affects a lower one (Burley 2020).
fn shuffled_fraction(reversed: u32, seed: u32) -> f32 {
    var x = reversed + seed;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    x ^= x * 0x8d22f6e6u;
    return fraction_of(reverseBits(x));
}

// A point of Sobol's sequence, for an index under 65,536. Any power of two of them are evenly spread.
fn sobol_point(index: u32, seed: u32) -> vec2f {
    // The second dimension is the index times Pascal's triangle, modulo 2.
    var second = index ^ ((index & 0xaaaau) >> 1u);
    second ^= (second & 0xccccu) >> 2u;
    second ^= (second & 0xf0f0u) >> 4u;
    second ^= (second & 0xff00u) >> 8u;
    return vec2f(shuffled_fraction(index, seed), shuffled_fraction(second, scrambled(seed)));
}
