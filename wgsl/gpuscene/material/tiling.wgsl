// From a projection's UVs to the UVs that are sampled: one tap that repeats, clamps or mirrors, or the three taps of hex tiling.
#import gpuscene/material/packing
#import common/noise

// One place at which the maps are sampled.
struct MapTap {
    uv: vec2f,
    jacobian: mat2x2f, // of uv, by the projection's UVs
    rotation: mat2x2f, // the same for directions on the surface, such as a normal's tilt: a rotation or a reflection
    weight: f32,       // barycentric: 1 at the centre of the tap's hexagon, and 0 at the centres of its neighbours
}

fn diagonal_matrix(d: vec2f) -> mat2x2f {
    return mat2x2f(vec2f(d.x, 0.0), vec2f(0.0, d.y));
}

// The sampler always repeats. To clamp or mirror, a tap stays the filter's width, and at least half a texel, away from the border.
fn wrapped_tap(m: Material, uv: vec2f, filter_width: f32, texels: vec2f) -> MapTap {
    let mirrors = m.wrap == vec2u(WRAP_MIRROR);
    let sawtooth = 1.0 - 2.0 * fract(uv * 0.5); // negative in the repeats that are mirrored
    let margin = clamp(vec2f(filter_width), 0.5 / texels, vec2f(0.5));
    let inside = clamp(select(uv, 1.0 - abs(sawtooth), mirrors), margin, 1.0 - margin);
    let flip = diagonal_matrix(select(vec2f(1.0), select(vec2f(1.0), vec2f(-1.0), sawtooth < vec2f(0.0)), mirrors));
    return MapTap(select(inside, uv, m.wrap == vec2u(WRAP_REPEAT)), flip, flip, 1.0);
}

// Skewed coordinates, in which the hexagons' centres are the integer points.
fn hex_skewed(m: Material, uv: vec2f) -> vec2f {
    let grid = uv * m.hex_cells;
    return vec2f(grid.x - 0.5 * grid.y, grid.y);
}

// An arbitrary odd number that separates the keys of a hexagon's four random values.
const HEX_KEY_STRIDE = 0x3779b97fu;

// Hex tiling (Mikkelsen 2022): each of the three nearest hexagons shows the maps with a random offset and rotation.
fn hex_tap(m: Material, uv: vec2f, index: u32) -> MapTap {
    let skewed = hex_skewed(m, uv);
    let within = skewed - floor(skewed);
    let past_diagonal = within.x + within.y - 1.0; // above 0 in the second triangle of the rhombus
    let barycentric = select(vec3f(-past_diagonal, within), vec3f(past_diagonal, 1.0 - within.yx), past_diagonal > 0.0);
    let vertex = floor(skewed) + select(vec2f(vec2u(index) == vec2u(1u, 2u)), vec2f(f32(past_diagonal > 0.0)), index == 0u);
    let centre = vec2f(vertex.x + 0.5 * vertex.y, vertex.y);

    // The keys repeat every TILING_PERIOD. Centres are multiples of a half, so adding a quarter keeps the floor safe from rounding.
    let period = round(m.hex_cells * TILING_PERIOD);
    let key = vec2u(2.0 * (centre - period * floor((centre + 0.25) / period)));
    let random = lattice_hash(vec4u(key.x * LATTICE_MULTIPLIERS.x + key.y * LATTICE_MULTIPLIERS.y) + vec4u(1u, 2u, 3u, 4u) * HEX_KEY_STRIDE);
    let angle = random.z * m.hex_rotation;
    let rotation = mat2x2f(vec2f(cos(angle), sin(angle)), vec2f(-sin(angle), cos(angle)));
    let repeat_size = m.hex_cells * vec2f(1.0, 0.5 * sqrt(3.0)); // in distances between centres. A repeat need not be square
    let jacobian = diagonal_matrix(1.0 / repeat_size) * rotation * diagonal_matrix(repeat_size);
    return MapTap(jacobian * (uv - centre / m.hex_cells) + random.xy, jacobian, rotation, barycentric[index]);
}

fn tap_count(m: Material) -> u32 {
    return select(1u, 3u, HEX_OR_BIPLANAR && m.hex_cells.x > 0.0);
}

// `filter_width` is in repeats, and `texels` is the size of the map that will be sampled.
fn map_tap(m: Material, uv: vec2f, index: u32, filter_width: f32, texels: vec2f) -> MapTap {
#if HEX_OR_BIPLANAR
    if m.hex_cells.x > 0.0 {
        return hex_tap(m, uv, index);
    }
#endif
    return wrapped_tap(m, uv, filter_width, texels);
}
