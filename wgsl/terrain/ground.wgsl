// The terrain's base surface. Heights are loaded and filtered by hand: WebGPU does not filter
// 32-bit floats, and hardware filtering has too few bits for a mountain.
#import terrain/types

struct Ground {
    position: vec3f, // from the eye
    slope: vec2f,    // rise over run along x and z; continuous under either interpolation
}

fn height_entry(index: u32) -> f32 {
    return textureLoad(terrain_heights, table_texel(index), table_layer(index), 0).r;
}

fn height_row(index: u32) -> vec4f {
    return vec4f(height_entry(index), height_entry(index + 1u), height_entry(index + 2u), height_entry(index + 3u));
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

// `at` is on the terrain.
fn terrain_ground(at: vec2u) -> Ground {
    let cell = min(at >> vec2u(terrain.fraction_bits), terrain.cells - 1u);
    let t = vec2f(at - (cell << vec2u(terrain.fraction_bits))) * cells_per_unit();
    let stride = terrain.cells.x + 3u;
    let first = cell.y * stride + cell.x;

    // Differences from one sample keep the bits that a large height would take.
    let own_row = height_row(first + stride);
    let origin = own_row.y;
    let rows = mat4x4f(height_row(first) - origin, own_row - origin,
        height_row(first + 2u * stride) - origin, height_row(first + 3u * stride) - origin);
    let across = sample_weights(t.x);
    let down = sample_weights(t.y);
    let row = rows * down[0];
    let slope = vec2f(dot(row, across[1]), dot(rows * down[1], across[0])) / terrain.cell_size;
    let ground = ground_from_eye(at);
    return Ground(vec3f(ground.x, above_eye(origin) + dot(row, across[0]), ground.y), slope);
}

fn normal_of(slope: vec2f) -> vec3f {
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

// The slope as a pixel of some size sees it: its own where the pixel is within a cell, else the mean.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let texels = vec2f(textureDimensions(terrain_overview)) / terrain_extent();
    let covered = pixel * min(texels.x, texels.y);
    let mean = textureSampleLevel(terrain_overview, terrain_filter, vec2f(at) / vec2f(terrain_end()), log2(max(covered, 1.0))).xy;
    return mix(slope, mean, smoothstep(0.5, 1.0, covered));
}
