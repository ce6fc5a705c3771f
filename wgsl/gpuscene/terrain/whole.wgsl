// A terrain that is whole on the GPU, in two tables: rows of heights with a border of one sample,
// and the pyramid, which terrain/pyramid.go explains.
#import gpuscene/terrain/cells

// Tables are 4096 texels wide, in layers of 256 rows.
fn table_texel(index: u32) -> vec2u {
    return vec2u(index & 4095u, (index >> 12u) & 255u);
}

fn table_layer(index: u32) -> u32 {
    return index >> 20u;
}

fn height_entry(index: u32) -> f32 {
    return textureLoad(terrain_heights, table_texel(index), table_layer(index), 0).r;
}

fn height_row(index: u32) -> vec4f {
    return vec4f(height_entry(index), height_entry(index + 1u), height_entry(index + 2u), height_entry(index + 3u));
}

// `at` is on the terrain.
fn terrain_ground(at: vec2u) -> Ground {
    let cell = min(at >> vec2u(terrain.fraction_bits), terrain.cells - 1u);
    let t = vec2f(at - (cell << vec2u(terrain.fraction_bits))) * cells_per_unit();
    let stride = terrain.cells.x + 3u;
    let first = cell.y * stride + cell.x;
    let rows = mat4x4f(height_row(first), height_row(first + stride), height_row(first + 2u * stride), height_row(first + 3u * stride));
    return ground_of(at, cell_surface(rows, t));
}

// Just the position. Most of the tessellator's corners lie on a sample, and need no others.
fn terrain_position(at: vec2u) -> vec3f {
    let sample = at >> vec2u(terrain.fraction_bits);
    var height = above_eye(height_entry((sample.y + 1u) * (terrain.cells.x + 3u) + sample.x + 1u));
    for (var i = 0u; i < u32(any((sample << vec2u(terrain.fraction_bits)) != at)); i++) {
        height = terrain_ground(at).position.y;
    }
    return vec3f(ground_from_eye(at), height).xzy;
}

// The slope as a pixel of some size sees it: its own where the pixel is within a cell, else the mean.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let texels = vec2f(textureDimensions(terrain_overview)) / terrain_extent();
    let covered = pixel * min(texels.x, texels.y);
    let mean = textureSampleLevel(terrain_overview, terrain_filter, vec2f(at) / vec2f(terrain_end()), log2(max(covered, 1.0))).xy;
    return mix(slope, mean, smoothstep(0.5, 1.0, covered));
}

fn pyramid_entry(index: u32) -> vec2u {
    return textureLoad(terrain_pyramid, table_texel(index), table_layer(index), 0).xy;
}

fn in_hole(at: vec2u) -> bool {
    let cell = min(at >> vec2u(terrain.fraction_bits), terrain.cells - 1u);
    return (pyramid_entry(cell.y * (terrain.cells.x + 1u) + cell.x).x >> 30u) != 0u;
}

// 0 for a diagonal, 1 for a north side, 2 for a west side.
fn edge_kind(span: vec2u) -> u32 {
    return select(select(0u, 2u, span.x == 0u), 1u, span.y == 0u);
}

// For an edge of a square of two cells or more, from `start` (its least coordinates) over `span`.
fn square_edge(start: vec2u, span: vec2u) -> Nest {
    let side_bits = firstLeadingBit(max(span.x, span.y));
    let level = terrain.levels[side_bits - terrain.fraction_bits];
    let square = start >> vec2u(side_bits);
    let entry = pyramid_entry(level.x + (square.y * level.y + square.x) * 3u + edge_kind(span));
    let codes = vec3u(entry.x & 1023u, (entry.x >> 7u) & 1016u, (entry.x >> 14u) & 1016u);
    let heights = mix(vec2f(terrain.span.x), vec2f(terrain.span.y), unpack2x16unorm(entry.y));
    return Nest(decode(min(codes, codes.xxx)) * cell_unit(), above_eye(heights.x), above_eye(heights.y),
        decode(vec3u((entry.x >> 22u) & 1020u)).x, -1.0);
}

// The error, in cells, of an edge within a cell with a `curve` of vertical bend, square bend and slope.
fn cell_error(curve: vec3f, length_squared: vec3f) -> vec3f {
#if EDGE_LENGTHS
    return sqrt(length_squared * (1.0 + curve.z * curve.z));
#else
    return curve.y * length_squared / 8.0; // the sag of a parabola
#endif
}

// For an edge of a square of one cell or less. `radius` reaches the middles of all that it leads to.
fn cell_edge(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> Nest {
    let middle = start + span / 2u;
    let bits = vec2u(terrain.fraction_bits);
    let first = min((max(middle, vec2u(radius)) - radius) >> bits, terrain.cells - 1u);
    let last = min((middle + radius - 1u) >> bits, terrain.cells - 1u);
    let stride = terrain.cells.x + 1u;
    var codes = vec3u(0u);
    var cell = first;
    for (var i = 0u; i < 9u && cell.y <= last.y; i++) {
        codes = max(codes, three_codes(pyramid_entry(cell.y * stride + cell.x).y));
        cell = select(vec2u(first.x, cell.y + 1u), cell + vec2u(1u, 0u), cell.x < last.x);
    }
    let curve = decode(codes);

    let cells = vec2f(span) * cells_per_unit();
    let length_squared = dot(cells, cells);
    var errors = cell_error(curve, length_squared * vec3f(1.0, 1.0 / 64.0, 1.0 / 4096.0));
    if max(cells.x, cells.y) == 1.0 {
        let own = start >> bits;
        errors.x = decode(three_codes(pyramid_entry(own.y * stride + own.x).x))[edge_kind(span)];
    }
    // Bend and slope were measured at four points of each cell; the factors cover the rest of it.
    let spread = f32(radius) * cells_per_unit() * (1.5 * curve.z + 2.0 * curve.x) * cell_unit();
    return Nest(errors * cell_unit(),
        max(middle_height - spread, above_eye(terrain.span.x)), min(middle_height + spread, above_eye(terrain.span.y)),
        curve.z, 0.5 * curve.x * length_squared * cell_unit());
}

fn edge_nest(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> Nest {
    if max(span.x, span.y) > (1u << terrain.fraction_bits) {
        return square_edge(start, span);
    }
    return cell_edge(start, span, radius, middle_height);
}
