// What the two forms of the pyramid of errors have in common. The Go package internal/heightfield/pyramid explains and builds both.
#import gpuscene/terrain/types

// The bounds of an edge and of all its descendants: the edges that its bisection leads to.
struct NestedBounds {
    errors: vec3f,  // in metres, with the edge whole, in 8 segments and in 64
    low: f32,       // the range of heights, above the eye
    high: f32,
    max_slope: f32, // rise over run
    sag: f32,       // how far the surface can be above or below the patch; negative if low and high are the tighter bound
}

// A code is a value in ten bits, on a logarithmic scale. Code 0 is the value 0.
fn decode_codes(codes: vec3u) -> vec3f {
    return select(exp2((vec3f(codes) - f32(CODE_OF_ONE)) / f32(CODE_STEPS_PER_OCTAVE)), vec3f(0.0), codes == vec3u(0u));
}

fn unpack_codes(word: u32) -> vec3u {
    return (vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(CODE_MAX);
}

// Unpacks a word of one whole code and the top seven bits of two more.
fn unpack_error_codes(word: u32) -> vec3u {
    return vec3u(word & CODE_MAX, (word >> 7u) & 0x3f8u, (word >> 14u) & 0x3f8u);
}

// The same word ends with the top eight bits of the maximum slope's code.
fn unpack_slope_code(word: u32) -> u32 {
    return (word >> 22u) & 0x3fcu;
}

// The longer side of a cell, which is the unit of the pyramid's errors.
fn cell_unit() -> f32 {
    return max(terrain.cell_size.x, terrain.cell_size.y);
}
