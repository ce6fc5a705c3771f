// From a projection's coordinates to the texels: one tap that repeats, clamps or mirrors, or the three of hex tiling.
#import gpuscene/material/table
#import common/noise

// Hex tiling and detail maps are the same again after this many repeats, so the eye's place can be taken modulo that.
const TILING_PERIOD = 64.0;

struct MapTap {
    uv: vec2f,
    by_uv: mat2x2f, // its derivative
    spin: mat2x2f,  // the same for lengths on the surface: a turn or a flip
    nearness: f32,  // to the middle of its cell, from 0 to 1
}

fn diagonal_matrix(d: vec2f) -> mat2x2f {
    return mat2x2f(vec2f(d.x, 0.0), vec2f(0.0, d.y));
}

// The sampler repeats, so the other wraps keep `size` repeats, or half a texel, away from the border.
fn wrapped_tap(m: Material, uv: vec2f, size: f32, texels: vec2f) -> MapTap {
    let mirrors = m.wrap == vec2u(WRAP_MIRROR);
    let swing = 1.0 - 2.0 * fract(uv * 0.5);
    let margin = clamp(vec2f(size), 0.5 / texels, vec2f(0.5));
    let inside = clamp(select(uv, 1.0 - abs(swing), mirrors), margin, 1.0 - margin);
    let flip = diagonal_matrix(select(vec2f(1.0), select(vec2f(1.0), vec2f(-1.0), swing < vec2f(0.0)), mirrors));
    return MapTap(select(inside, uv, m.wrap == vec2u(0u)), flip, flip, 1.0);
}

// Coordinates in which the middles of the hexagons are whole numbers.
fn hex_skewed(m: Material, uv: vec2f) -> vec2f {
    let grid = uv * m.hex_cells;
    return vec2f(grid.x - 0.5 * grid.y, grid.y);
}

// Hex tiling (Mikkelsen 2022): each of the three nearest cells shows the map shifted and turned at random.
fn hex_tap(m: Material, uv: vec2f, index: u32) -> MapTap {
    let skewed = hex_skewed(m, uv);
    let within = skewed - floor(skewed);
    let beyond = within.x + within.y - 1.0;
    let nearness = select(vec3f(-beyond, within), vec3f(beyond, 1.0 - within.yx), beyond > 0.0);
    let node = floor(skewed) + select(vec2f(vec2u(index) == vec2u(1u, 2u)), vec2f(f32(beyond > 0.0)), index == 0u);
    let middle = vec2f(node.x + 0.5 * node.y, node.y);

    let period = round(m.hex_cells * TILING_PERIOD);
    let key = vec2u(2.0 * (middle - period * floor((middle + 0.25) / period)));
    let random = lattice_hash(vec4u(key.x * 1597334677u + key.y * 3812015801u) + vec4u(1u, 2u, 3u, 4u) * 0x3779b97fu);
    let angle = random.z * m.hex_rotation;
    let spin = mat2x2f(vec2f(cos(angle), sin(angle)), vec2f(-sin(angle), cos(angle)));
    let lengths = m.hex_cells * vec2f(1.0, 0.5 * sqrt(3.0)); // of a repeat, which need not be square
    let by_uv = diagonal_matrix(1.0 / lengths) * spin * diagonal_matrix(lengths);
    return MapTap(by_uv * (uv - middle / m.hex_cells) + random.xy, by_uv, spin, nearness[index]);
}

fn map_taps(m: Material) -> u32 {
    return select(1u, 3u, RARE_MAPPINGS && m.hex_cells.x > 0.0);
}

// `size` is the width in repeats that will be averaged, in a map of so many texels.
fn map_tap(m: Material, uv: vec2f, index: u32, size: f32, texels: vec2f) -> MapTap {
#if RARE_MAPPINGS
    if m.hex_cells.x > 0.0 {
        return hex_tap(m, uv, index);
    }
#endif
    return wrapped_tap(m, uv, size, texels);
}
