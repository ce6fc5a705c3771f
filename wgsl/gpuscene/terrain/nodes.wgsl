// The errors and bounds of a paged terrain, for ground.wgsl. A page has a node for each 4x4 of its cells, with the errors of its sides and a detail texel.
// node.go and detail.go in internal/heightfield/pyramid give their layouts.
//
// A node includes only the nodes beneath it. An edge gathers all the nodes that its descendants reach, so its error exceeds theirs
// whichever pages are visible. Errors stay in integer codes until the end, so that this holds exactly.
#import gpuscene/terrain/pages

// Codes are signed here, so that steps can be subtracted from them.
const CODE_NESTING = i32(CODE_NESTING_STEPS);
const CODE_OCTAVE = i32(CODE_STEPS_PER_OCTAVE);
const CODE_LEVEL = 2 * CODE_OCTAVE; // a parabola's sag is quartered when its length is halved
const CODE_ZERO = -4096;            // stands for the value 0: far below any code, whatever is added to it

// The column and row of a point's node within its page.
fn node_position(page: Page, inside: vec2u) -> vec2u {
    return (inside >> vec2u(terrain.fraction_bits + page.level + PAGE_NODE_BITS)) & vec2u(PAGE_NODES - 1u);
}

// A texel of a page's slot in the nodes' atlas.
fn slot_texel(page: Page, texel: vec2u) -> vec4u {
    return textureLoad(terrain_pyramid, page.slot * vec2u(PAGE_SLOT_COLUMNS, PAGE_NODES) + texel + vec2u(0u, PAGE_RECORD_ROWS), 0, 0);
}

fn page_node(page: Page, inside: vec2u) -> vec4u {
    let position = node_position(page, inside);
    return slot_texel(page, vec2u(position.x / 2u * NODE_TEXELS_PER_PAIR + (position.x & 1u), position.y));
}

// Which of its node's 4x4 cells a point is in.
fn node_cell(page: Page, inside: vec2u) -> vec2u {
    return (inside >> vec2u(terrain.fraction_bits + page.level)) & vec2u(3u);
}

fn in_hole(at: vec2u) -> bool {
    let inside = min(at, terrain_end() - 1u);
    let page = page_at(inside, 0u);
    let node = page_node(page, inside);
    let cell = node_cell(page, inside);
    return ((((node.x & 255u) | (node.y << 8u)) >> (cell.y * 4u + cell.x)) & 1u) != 0u;
}

fn signed_codes(codes: vec3u) -> vec3i {
    return select(vec3i(codes), vec3i(CODE_ZERO), codes == vec3u(0u));
}

// The clamp keeps the result a normal float.
fn decode_signed_codes(codes: vec3i) -> vec3f {
    return exp2(vec3f(max(codes, vec3i(CODE_ZERO / 2)) - i32(CODE_OF_ONE)) / f32(CODE_STEPS_PER_OCTAVE));
}

// The lowest height in the world, and the highest negated.
fn node_heights(node: vec4u) -> vec2f {
    return bitcast<vec2f>(node.xy & vec2u(0xffffff00u));
}

// The errors of a square, as signed codes. The struct `node` in node.go explains `inner` and `far`.
struct SquareErrors {
    own: vec2i, // of its diagonal, and of one of its sides
    inner: i32, // for that side
    far: vec3i, // and then the largest errors of the diagonals 3 and 6 levels down
}

// The errors of the square that is `depth` levels below the node at a point, for one of its sides: north, south, west or east.
// Depth 0 is the node itself, 1 a quadrant of it, 2 a cell, and anything deeper a part of a cell.
fn square_errors(page: Page, node: vec4u, inside: vec2u, depth: i32, side: u32) -> SquareErrors {
    let codes = signed_codes(unpack_codes(node.z)).xy;      // the diagonal, and `finer`
    let stored = signed_codes(unpack_error_codes(node.w)); // the sag, and the diagonals 3 and 6 levels down
    let cell = node_cell(page, inside);
    let position = node_position(page, inside);
    // Half of this texel is the node's sides, or the details of the two quadrants in the cell's row.
    let texel = slot_texel(page, vec2u(select(PAGE_NODE_COLUMNS + position.x, position.x / 2u * NODE_TEXELS_PER_PAIR + 2u, depth == 0), position.y));
    let pair = select(texel.xy, texel.zw, select(cell.y >= 2u, (position.x & 1u) == 1u, depth == 0));
    if depth == 0 {
        let sides = codes.x - CODE_NESTING - vec2i((pair >> vec2u(8u * side)) & vec2u(255u));
        return SquareErrors(vec2i(codes.x, sides.x), sides.y, vec3i(codes.y - i32(NODE_FAR_STEP * ((node.z >> 20u) & 31u)), stored.yz));
    }
    let quadrant = select(pair.x, pair.y, cell.x >= 2u);
    let sags = stored.x - i32(NODE_SAG_STEP) * vec4i((vec4u(quadrant) >> vec4u(0u, 4u, 8u, 12u)) & vec4u(15u));
    let diagonals = sags - i32(NODE_CELL_EDGE_STEP) * vec4i((vec4u(quadrant) >> vec4u(16u, 18u, 20u, 22u)) & vec4u(3u));
    if depth == 1 {
        let own = codes.y - CODE_NESTING * vec2i(1, 2) - i32(NODE_QUADRANT_STEP) * vec2i((vec2u(quadrant) >> vec2u(24u, 28u)) & vec2u(15u));
        let beside = select(max(diagonals.xz, diagonals.yw), max(diagonals.xy, diagonals.zw), side >= 2u); // by row, or by column
        // The cells are one level down, so their sags have 1, 2 and 5 levels to go.
        let sag = max(max(sags.x, sags.y), max(sags.z, sags.w));
        return SquareErrors(own, select(beside.x, beside.y, (side & 1u) == 1u) + CODE_NESTING, sag - CODE_LEVEL * vec3i(1, 2, 5) + vec3i(3 * CODE_NESTING, 0, 0));
    }
    let row = select(vec4i(sags.xy, diagonals.xy), vec4i(sags.zw, diagonals.zw), (cell.y & 1u) == 1u);
    let here = select(row.xz, row.yw, (cell.x & 1u) == 1u); // the cell's sag and its diagonal
    let sag = here.x - CODE_LEVEL * (depth - 2);
    return SquareErrors(select(sag, here.y, depth == 2) - vec2i(0, CODE_OCTAVE), CODE_ZERO,
        sag - vec3i(select(CODE_OCTAVE, CODE_LEVEL - CODE_NESTING, depth == 2), 3 * CODE_LEVEL, 6 * CODE_LEVEL));
}

fn nested_bounds(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> NestedBounds {
    let middle = start + span / 2u;
    let last_point = terrain_end() - 1u;
    let side_bits = firstLeadingBit(max(span.x, span.y));
    // The level of the pages whose nodes are the size of the edge's square.
    let level = i32(side_bits) - i32(terrain.fraction_bits + PAGE_NODE_BITS);
    let above_top = level - i32(terrain.top_level);
    let page_level = u32(clamp(level, 0, i32(terrain.top_level)));
    // The squares of the edge's size, or the cells if those are larger, that lie within the radius and that touch the middle.
    let bits = vec2u(max(side_bits, terrain.fraction_bits));
    let first = min(max(middle, vec2u(radius)) - radius, last_point) >> bits;
    let last = min(middle + radius - 1u, last_point) >> bits;
    let own_first = min(max(middle, vec2u(1u)) - 1u, last_point) >> bits;
    let own_last = min(middle, last_point) >> bits;

    // This takes the minimum of `own` over the squares that touch the middle, the maximum of `inner` over those that have a side
    // facing it, and the maximum of `far` over all, of which there are up to 3x3.
    var errors = SquareErrors(vec2i(-CODE_ZERO), CODE_ZERO, vec3i(CODE_ZERO));
    var heights = vec2f(1e38);
    var slopes = vec2u(0u); // the codes of the maximum slope, and of a bound on the slope as it is drawn
    var below_nodes = true; // the edge's square is smaller than every node that it reads
    var page = Page();
    var page_position = vec2u(0xffffffffu);
    var square = first;
    for (var i = 0u; i < select(9u, 0u, above_top > 0) && square.y <= last.y; i++) {
        let at = square << bits;
        let position = at >> vec2u(terrain.fraction_bits + PAGE_BITS + page_level);
        if any(position != page_position) {
            page = page_at(at, page_level);
            page_position = position;
        }
        let node = page_node(page, at);
        let depth = i32(page.level) - level;
        let to_middle = vec2i(middle - at) - i32(1u << bits.x) / 2; // from the square's centre
        let side = select(2u + u32(to_middle.x > 0), u32(to_middle.y > 0), to_middle.x == 0);
        let here = square_errors(page, node, at, depth, side);
        errors.own = select(errors.own, min(errors.own, here.own), all(square >= own_first) && all(square <= own_last));
        errors.inner = select(errors.inner, max(errors.inner, here.inner), any(to_middle == vec2i(0)));
        errors.far = max(errors.far, here.far);
        heights = min(heights, node_heights(node));
        slopes = max(slopes, vec2u(unpack_slope_code(node.w), (node.z >> 25u) * 8u));
        below_nodes = below_nodes && depth > 0;
        square = select(vec2u(first.x, square.y + 1u), square + vec2u(1u, 0u), square.x < last.x);
    }
    if above_top > 0 { // the edge is larger than any node, so its errors are extrapolated from the root's
        let worst = signed_codes(unpack_codes(terrain.root_node.z)).y;
        errors = SquareErrors(worst + CODE_LEVEL * above_top - vec2i(0, CODE_OCTAVE), CODE_ZERO, worst + max(CODE_LEVEL * (above_top - vec3i(1, 3, 6)), vec3i(0)));
        heights = node_heights(terrain.root_node);
        slopes.x = unpack_slope_code(terrain.root_node.w);
        below_nodes = false;
    }

    // A side's segments are shorter than the diagonals at the same depth, and so have smaller errors.
    let finer = max(errors.inner, errors.far.x);
    var codes = vec3i(max(errors.own.y, finer), errors.far.yz - CODE_OCTAVE / 2);
    if span.x == span.y {
        codes = vec3i(max(errors.own.x, min(finer + CODE_NESTING, i32(CODE_MAX))), errors.far.yz);
    }
    let slope = decode_codes(slopes.xyy).xy;
    var bounds = NestedBounds(decode_signed_codes(min(codes, codes.xxx)) * cell_unit(), above_eye(heights.x), above_eye(-heights.y), slope.x, -1.0);
#if EDGE_LENGTHS
    bounds.errors = length(vec2f(span)) * cells_per_unit() * cell_unit() * sqrt(1.0 + slope.x * slope.x) * vec3f(1.0, 1.0 / 8.0, 1.0 / 64.0);
#endif
    // For a short edge, the slope bounds the heights more tightly than the nodes do.
    let spread = f32(radius) * cells_per_unit() * cell_unit() * slope.y;
    bounds.low = select(bounds.low, max(bounds.low, middle_height - spread), below_nodes);
    bounds.high = select(bounds.high, min(bounds.high, middle_height + spread), below_nodes);
    return bounds;
}

// This gives the heights only.
fn square_bounds(start: vec2u, span: vec2u) -> NestedBounds {
    let side = max(span.x, span.y);
    let page = page_at(start, firstLeadingBit(side) - terrain.fraction_bits - PAGE_NODE_BITS);
    let heights = node_heights(page_node(page, start));
    return NestedBounds(vec3f(0.0), above_eye(heights.x), above_eye(-heights.y), 0.0, -1.0);
}
