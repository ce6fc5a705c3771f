// Hashes, and low-discrepancy points in the unit square.

// The PCG hash (Jarzynski and Olano 2020).
fn pcg_hash(x: u32) -> u32 {
    let state = x * 747796405u + 2891336453u;
    let word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (word >> 22u) ^ word;
}

// The top 24 bits as a fraction in [0, 1).
fn unit_float(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

// Owen-scrambles a fraction that is given with its bits reversed, by a hash in which no bit affects a lower one (Burley 2020).
fn owen_scramble(reversed: u32, seed: u32) -> f32 {
    var x = reversed + seed;
    x ^= x * 0x6c50b47cu;
    x ^= x * 0xb82f1e52u;
    x ^= x * 0xc7afe638u;
    x ^= x * 0x8d22f6e6u;
    return unit_float(reverseBits(x));
}

// A point of the scrambled Sobol sequence, for an index under 65,536. The first 2^n points are stratified, for any n.
fn sobol_point(index: u32, seed: u32) -> vec2f {
    // The second dimension's generator matrix is Pascal's triangle, modulo 2.
    var second = index ^ ((index & 0xaaaau) >> 1u);
    second ^= (second & 0xccccu) >> 2u;
    second ^= (second & 0xf0f0u) >> 4u;
    second ^= (second & 0xff00u) >> 8u;
    return vec2f(owen_scramble(index, seed), owen_scramble(second, pcg_hash(seed)));
}
