// The functions of ground.wgsl, for a terrain that is on the GPU in full.
// It is in two tables: the heights, in rows with a border of one sample, and the entries of a pyramid.Pyramid.
#import gpuscene/terrain/interpolation
#import gpuscene/terrain/pyramid

// A table is a long array, stored in the rows and layers of a texture array. This returns an element's column, row and layer.
fn table_texel(index: u32, row_bits: u32) -> vec3u {
    let row = index >> TERRAIN_TABLE_WIDTH_BITS;
    return vec3u(index & ((1u << TERRAIN_TABLE_WIDTH_BITS) - 1u), row & ((1u << row_bits) - 1u), row >> row_bits);
}

fn height_entry(index: u32) -> f32 {
    let texel = table_texel(index, terrain.table_row_bits.x);
    return textureLoad(terrain_heights, texel.xy, texel.z, 0).r;
}

fn height_row(index: u32) -> vec4f {
    return vec4f(height_entry(index), height_entry(index + 1u), height_entry(index + 2u), height_entry(index + 3u));
}

fn terrain_ground(at: vec2u) -> Ground {
    let cell = min(at >> vec2u(terrain.fraction_bits), terrain.cells - 1u);
    let t = vec2f(at - (cell << vec2u(terrain.fraction_bits))) * cells_per_unit();
    let stride = terrain.cells.x + 3u;
    let first = cell.y * stride + cell.x;
    let rows = mat4x4f(height_row(first), height_row(first + stride), height_row(first + 2u * stride), height_row(first + 3u * stride));
    return make_ground(at, interpolate_cell(rows, t));
}

// Most of the tessellator's corners lie on a sample, and need no interpolation.
fn terrain_position(at: vec2u) -> vec3f {
    let sample = at >> vec2u(terrain.fraction_bits);
    var height = above_eye(height_entry((sample.y + 1u) * (terrain.cells.x + 3u) + sample.x + 1u));
    if any((sample << vec2u(terrain.fraction_bits)) != at) {
        height = terrain_ground(at).position.y;
    }
    return vec3f(ground_from_eye(at), height).xzy;
}

// Blends from the exact slope to the overview's as the pixel grows to the size of a texel of the overview.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let texels_per_metre = vec2f(textureDimensions(terrain_overview)) / terrain_extent();
    let texels = pixel * min(texels_per_metre.x, texels_per_metre.y);
    let mean = textureSampleLevel(terrain_overview, terrain_filter, vec2f(at) / vec2f(terrain_end()), log2(max(texels, 1.0))).xy;
    return mix(slope, mean, smoothstep(0.5, 1.0, texels));
}

fn pyramid_entry(index: u32) -> vec2u {
    let texel = table_texel(index, terrain.table_row_bits.y);
    return textureLoad(terrain_pyramid, texel.xy, texel.z, 0).xy;
}

fn in_hole(at: vec2u) -> bool {
    let cell = min(at >> vec2u(terrain.fraction_bits), terrain.cells - 1u);
    return (pyramid_entry(cell.y * (terrain.cells.x + 1u) + cell.x).x >> PYRAMID_HOLE_BIT) != 0u;
}

// 0 for a diagonal, 1 for a north side, 2 for a west side.
fn edge_kind(span: vec2u) -> u32 {
    return select(select(0u, 2u, span.x == 0u), 1u, span.y == 0u);
}

// The stored bounds of an edge of a square of two cells or more.
fn square_bounds(start: vec2u, span: vec2u) -> NestedBounds {
    let side_bits = firstLeadingBit(max(span.x, span.y));
    let level = terrain.levels[side_bits - terrain.fraction_bits];
    let square = start >> vec2u(side_bits);
    let entry = pyramid_entry(level.x + (square.y * level.y + square.x) * PYRAMID_EDGES_PER_SQUARE + edge_kind(span));
    let codes = unpack_error_codes(entry.x);
    let heights = mix(vec2f(terrain.height_range.x), vec2f(terrain.height_range.y), unpack2x16unorm(entry.y));
    return NestedBounds(decode_codes(min(codes, codes.xxx)) * cell_unit(), above_eye(heights.x), above_eye(heights.y),
        decode_codes(vec3u(unpack_slope_code(entry.x))).x, -1.0);
}

// The errors of three edges within a cell, in cells. `shape` is the vertical curvature, the curvature along the normal, and the slope.
fn sub_cell_error(shape: vec3f, length_squared: vec3f) -> vec3f {
#if EDGE_LENGTHS
    return sqrt(length_squared * (1.0 + shape.z * shape.z));
#else
    return shape.y * length_squared / 8.0; // the sag of a parabola
#endif
}

// The bounds of an edge of a square of one cell or less, from the curvature of the up to 3x3 cells within its radius.
fn cell_edge_bounds(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> NestedBounds {
    let middle = start + span / 2u;
    let bits = vec2u(terrain.fraction_bits);
    let first = min((max(middle, vec2u(radius)) - radius) >> bits, terrain.cells - 1u);
    let last = min((middle + radius - 1u) >> bits, terrain.cells - 1u);
    let stride = terrain.cells.x + 1u;
    var codes = vec3u(0u);
    var cell = first;
    for (var i = 0u; i < 9u && cell.y <= last.y; i++) {
        codes = max(codes, unpack_codes(pyramid_entry(cell.y * stride + cell.x).y));
        cell = select(vec2u(first.x, cell.y + 1u), cell + vec2u(1u, 0u), cell.x < last.x);
    }
    let shape = decode_codes(codes);

    let cells = vec2f(span) * cells_per_unit();
    let length_squared = dot(cells, cells);
    var errors = sub_cell_error(shape, length_squared * vec3f(1.0, 1.0 / 64.0, 1.0 / 4096.0));
    if max(cells.x, cells.y) == 1.0 { // a cell's own edges have measured errors
        let own = start >> bits;
        errors.x = decode_codes(unpack_codes(pyramid_entry(own.y * stride + own.x).x))[edge_kind(span)];
    }
    let spread = f32(radius) * cells_per_unit() * (PYRAMID_SLOPE_MARGIN * shape.z + PYRAMID_CURVATURE_MARGIN * shape.x) * cell_unit();
    return NestedBounds(errors * cell_unit(),
        max(middle_height - spread, above_eye(terrain.height_range.x)), min(middle_height + spread, above_eye(terrain.height_range.y)),
        shape.z, 0.5 * shape.x * length_squared * cell_unit());
}

fn nested_bounds(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> NestedBounds {
    if max(span.x, span.y) > (1u << terrain.fraction_bits) {
        return square_bounds(start, span);
    }
    return cell_edge_bounds(start, span, radius, middle_height);
}
