// What a terrain that is whole on the GPU and one that is paged have in common.
// Heights are loaded and filtered by hand: WebGPU does not filter 32-bit floats, and hardware filtering has too few bits for a mountain.
#import gpuscene/terrain/types

struct Ground {
    position: vec3f, // from the eye
    slope: vec2f,    // rise over run along x and z; continuous under either interpolation
}

// The weights of four samples in a row at t between the middle two: for the value, then for its derivative.
fn sample_weights(t: f32) -> mat2x4f {
#if BICUBIC
    // Catmull-Rom.
    let value = ((vec4f(-1.0, 3.0, -3.0, 1.0) * t + vec4f(2.0, -5.0, 4.0, -1.0)) * t + vec4f(-1.0, 0.0, 1.0, 0.0)) * t;
    let slope = (vec4f(-3.0, 9.0, -9.0, 3.0) * t + vec4f(4.0, -10.0, 8.0, -2.0)) * t + vec4f(-1.0, 0.0, 1.0, 0.0);
    return mat2x4f(value * 0.5 + vec4f(0.0, 1.0, 0.0, 0.0), slope * 0.5);
#else
    // The true slope jumps at every cell, so central differences at the samples are blended instead.
    return mat2x4f(vec4f(0.0, 1.0 - t, t, 0.0), vec4f(t - 1.0, -t, 1.0 - t, t) * 0.5);
#endif
}

// The slope along x and z per cell and the height from the eye, at t within a cell that has these four rows around it.
fn cell_surface(samples: mat4x4f, t: vec2f) -> vec3f {
    // Differences from one sample keep the bits that a large height would take.
    let origin = samples[1].y;
    let rows = mat4x4f(samples[0] - origin, samples[1] - origin, samples[2] - origin, samples[3] - origin);
    let across = sample_weights(t.x);
    let down = sample_weights(t.y);
    let row = rows * down[0];
    return vec3f(dot(row, across[1]), dot(rows * down[1], across[0]), above_eye(origin) + dot(row, across[0]));
}

fn ground_of(at: vec2u, surface: vec3f) -> Ground {
    return Ground(vec3f(ground_from_eye(at), surface.z).xzy, surface.xy / terrain.cell_size);
}

// What is known of an edge. All of these take in the edges that its bisection leads to.
struct Nest {
    errors: vec3f, // metres, with the edge whole, in 8 segments and in 64
    low: f32,      // from the eye
    high: f32,
    steepest: f32,
    sag: f32, // how far the surface can be above or below the patch; negative where low and high are tighter
}

// Ten bits, 32 steps to the octave.
fn decode(codes: vec3u) -> vec3f {
    return select(exp2((vec3f(codes) - 544.0) / 32.0), vec3f(0.0), codes == vec3u(0u));
}

fn three_codes(word: u32) -> vec3u {
    return (vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
}

fn cell_unit() -> f32 {
    return max(terrain.cell_size.x, terrain.cell_size.y);
}
