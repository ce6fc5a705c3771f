// What the pyramid knows of an edge. terrain/pyramid.go explains and builds it.
#import terrain/types

// All of these take in the edges that this one's bisection leads to.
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

fn pyramid_entry(index: u32) -> vec2u {
    return textureLoad(terrain_pyramid, table_texel(index), table_layer(index), 0).xy;
}

fn three_codes(word: u32) -> vec3u {
    return (vec3u(word) >> vec3u(0u, 10u, 20u)) & vec3u(1023u);
}

fn cell_unit() -> f32 {
    return max(terrain.cell_size.x, terrain.cell_size.y);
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
    let heights = mix(vec2f(terrain.low), vec2f(terrain.high), unpack2x16unorm(entry.y));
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
        max(middle_height - spread, above_eye(terrain.low)), min(middle_height + spread, above_eye(terrain.high)),
        curve.z, 0.5 * curve.x * length_squared * cell_unit());
}
