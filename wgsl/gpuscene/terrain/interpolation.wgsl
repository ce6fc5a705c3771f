// The surface within one cell, from the 4x4 samples around it.
// Heights are filtered in the shader: WebGPU does not filter 32-bit floats, and hardware filtering has too few bits for a mountain.
#import gpuscene/terrain/types

// A point of the base surface, before any layer's displacement.
struct Ground {
    position: vec3f,
    slope: vec2f, // rise over run along x and z; continuous under either interpolation
}

// The weights of four samples in a row, at t between the middle two: first for the value, and then for its derivative.
fn sample_weights(t: f32) -> mat2x4f {
#if BICUBIC
    // The spline of Catmull and Rom (1974).
    let value = ((vec4f(-1.0, 3.0, -3.0, 1.0) * t + vec4f(2.0, -5.0, 4.0, -1.0)) * t + vec4f(-1.0, 0.0, 1.0, 0.0)) * t;
    let slope = (vec4f(-3.0, 9.0, -9.0, 3.0) * t + vec4f(4.0, -10.0, 8.0, -2.0)) * t + vec4f(-1.0, 0.0, 1.0, 0.0);
    return mat2x4f(value * 0.5 + vec4f(0.0, 1.0, 0.0, 0.0), slope * 0.5);
#else
    // The true slope jumps at every sample, so this blends the central differences at the samples instead.
    return mat2x4f(vec4f(0.0, 1.0 - t, t, 0.0), vec4f(t - 1.0, -t, 1.0 - t, t) * 0.5);
#endif
}

// Returns the rise per cell along x and z, and the height above the eye, at t within a cell. Each column of the matrix is a row of samples.
fn interpolate_cell(samples: mat4x4f, t: vec2f) -> vec3f {
    // Differences from one sample keep the precision that a large height would take.
    let origin = samples[1].y;
    let rows = mat4x4f(samples[0] - origin, samples[1] - origin, samples[2] - origin, samples[3] - origin);
    let across = sample_weights(t.x);
    let down = sample_weights(t.y);
    let row = rows * down[0];
    return vec3f(dot(row, across[1]), dot(rows * down[1], across[0]), above_eye(origin) + dot(row, across[0]));
}

// `surface` is a result of interpolate_cell.
fn make_ground(at: vec2u, surface: vec3f) -> Ground {
    return Ground(vec3f(ground_from_eye(at), surface.z).xzy, surface.xy / terrain.cell_size);
}
