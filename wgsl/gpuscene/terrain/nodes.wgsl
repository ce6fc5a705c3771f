// The errors and bounds of a paged terrain. terrain/nodes.go explains and builds the nodes, each of 4x4 of a page's cells.
//
// A node takes in only those beneath it. An edge gathers all the nodes that its bisection reaches, and so outranks
// every edge that it leads to, whichever pages are shown. Errors stay in codes until the end, so that this is exact.
#import gpuscene/terrain/pages

const NODE_BITS = 2u;
const RECORD_ROWS = 64u;
const OUTRANK = 3;    // steps of a code
const NOTHING = -4096; // far below any code

// A node, or with a `part` of 1 its detail.
fn page_node(page: Page, inside: vec2u, part: u32) -> vec4u {
    let node = (inside >> vec2u(terrain.fraction_bits + page.level + NODE_BITS)) & vec2u(31u);
    return textureLoad(terrain_pyramid, page.slot * vec2u(64u, 32u) + node + vec2u(32u * part, RECORD_ROWS), 0, 0);
}

// Which of its node's cells a point is in.
fn node_cell(page: Page, inside: vec2u) -> vec2u {
    return (inside >> vec2u(terrain.fraction_bits + page.level)) & vec2u(3u);
}

fn in_hole(at: vec2u) -> bool {
    let inside = min(at, terrain_end() - 1u);
    let page = page_at(inside, 0u);
    let node = page_node(page, inside, 0u);
    let cell = node_cell(page, inside);
    return ((((node.x & 255u) | (node.y << 8u)) >> (cell.y * 4u + cell.x)) & 1u) != 0u;
}

fn signed_codes(codes: vec3u) -> vec3i {
    return select(vec3i(codes), vec3i(NOTHING), codes == vec3u(0u));
}

fn decode_signed(codes: vec3i) -> vec3f {
    return exp2(vec3f(max(codes, vec3i(-2048)) - 544) / 32.0);
}

// The lowest ground, and the highest negated.
fn node_heights(node: vec4u) -> vec2f {
    return bitcast<vec2f>(node.xy & vec2u(0xffffff00u));
}

struct Errors {
    own: vec2i,   // of a square's diagonal and of its sides
    finer: vec3i, // what outranks all the finer edges in it, and the worst diagonals three and six levels down
}

// For the square at a cell of a node that is `depth` levels below the node's own. terrain/detail.go explains the steps.
fn square_errors(node: vec4u, detail: vec4u, cell: vec2u, depth: i32) -> Errors {
    let codes = signed_codes(three_codes(node.z)).xy;
    let stored = signed_codes(vec3u(node.w & 1023u, (node.w >> 7u) & 1016u, (node.w >> 14u) & 1016u));
    if depth == 0 {
        return Errors(vec2i(codes.x, codes.x - OUTRANK - 2 * i32((node.z >> 20u) & 31u)), vec3i(codes.y, stored.yz));
    }
    let pair = select(detail.xy, detail.zw, cell.y >= 2u);
    let word = select(pair.x, pair.y, cell.x >= 2u);
    let sags = stored.x - 8 * vec4i((vec4u(word) >> vec4u(0u, 4u, 8u, 12u)) & vec4u(15u));
    let diagonals = sags - 9 * vec4i((vec4u(word) >> vec4u(16u, 18u, 20u, 22u)) & vec4u(3u));
    // A parabola's sag falls with the square of its length: by 64 steps a level.
    if depth == 1 {
        let worst = max(vec4i(sags.xy, diagonals.xy), vec4i(sags.zw, diagonals.zw));
        let own = codes.y - OUTRANK * vec2i(1, 2) - 6 * vec2i((vec2u(word) >> vec2u(24u, 28u)) & vec2u(15u));
        return Errors(own, vec3i(max(worst.z, worst.w) + OUTRANK, max(worst.x, worst.y) - vec2i(128, 320)));
    }
    let row = select(vec4i(sags.xy, diagonals.xy), vec4i(sags.zw, diagonals.zw), (cell.y & 1u) == 1u);
    let here = select(row.xz, row.yw, (cell.x & 1u) == 1u);
    let sag = here.x - 64 * (depth - 2);
    return Errors(select(sag, here.y, depth == 2) - vec2i(0, 32), sag - vec3i(select(32, 64 - OUTRANK, depth == 2), 192, 384));
}

// `radius` reaches the middles of all that the edge leads to.
fn edge_nest(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> Nest {
    let middle = start + span / 2u;
    let last_point = terrain_end() - 1u;
    let side_bits = firstLeadingBit(max(span.x, span.y));
    // The level of the pages whose nodes are the size of the edge's square.
    let level = i32(side_bits) - i32(terrain.fraction_bits + NODE_BITS);
    let above_top = level - i32(terrain.top_level);
    let sought = u32(clamp(level, 0, i32(terrain.top_level)));
    let bits = vec2u(max(side_bits, terrain.fraction_bits));
    let first = min(max(middle, vec2u(radius)) - radius, last_point) >> bits;
    let last = min(middle + radius - 1u, last_point) >> bits;
    let own_first = min(max(middle, vec2u(1u)) - 1u, last_point) >> bits;
    let own_last = min(middle, last_point) >> bits;

    // The least errors of the squares that touch the middle, and the worst of what is finer all around.
    var errors = Errors(vec2i(4096), vec3i(NOTHING));
    var heights = vec2f(1e38);
    var slopes = vec2u(0u); // the steepest ground, and a bound on the slope as drawn
    var within_nodes = true;
    var page = Page();
    var page_place = vec2u(0xffffffffu);
    var square = first;
    for (var i = 0u; i < select(9u, 0u, above_top > 0) && square.y <= last.y; i++) {
        let at = square << bits;
        let place = at >> vec2u(terrain.fraction_bits + PAGE_BITS + sought);
        if any(place != page_place) {
            page = page_at(at, sought);
            page_place = place;
        }
        let node = page_node(page, at, 0u);
        let depth = i32(page.level) - level;
        let here = square_errors(node, page_node(page, at, 1u), node_cell(page, at), depth);
        errors.own = select(errors.own, min(errors.own, here.own), all(square >= own_first) && all(square <= own_last));
        errors.finer = max(errors.finer, here.finer);
        heights = min(heights, node_heights(node));
        slopes = max(slopes, vec2u((node.w >> 24u) * 4u, (node.z >> 25u) * 8u));
        within_nodes = within_nodes && depth > 0;
        square = select(vec2u(first.x, square.y + 1u), square + vec2u(1u, 0u), square.x < last.x);
    }
    if above_top > 0 {
        let worst = signed_codes(three_codes(terrain.root.z)).y;
        errors = Errors(worst + 64 * above_top - vec2i(0, 32), worst + max(64 * (above_top - vec3i(1, 3, 6)), vec3i(0)));
        heights = node_heights(terrain.root);
        slopes.x = (terrain.root.w >> 24u) * 4u;
        within_nodes = false;
    }

    var codes = vec3i(max(errors.own.y, errors.finer.x), errors.finer.yz - 16); // sides err less than diagonals
    if span.x == span.y {
        codes = vec3i(max(errors.own.x, min(errors.finer.x + OUTRANK, 1023)), errors.finer.yz);
    }
    let slope = decode(slopes.xyy).xy;
    var nest = Nest(decode_signed(min(codes, codes.xxx)) * cell_unit(), above_eye(heights.x), above_eye(-heights.y), slope.x, -1.0);
#if EDGE_LENGTHS
    nest.errors = length(vec2f(span)) * cells_per_unit() * cell_unit() * sqrt(1.0 + slope.x * slope.x) * vec3f(1.0, 0.125, 0.015625);
#endif
    let spread = f32(radius) * cells_per_unit() * cell_unit() * slope.y;
    nest.low = select(nest.low, max(nest.low, middle_height - spread), within_nodes);
    nest.high = select(nest.high, min(nest.high, middle_height + spread), within_nodes);
    return nest;
}

// Only the heights over a square, for the bounds of a face.
fn square_edge(start: vec2u, span: vec2u) -> Nest {
    let side = max(span.x, span.y);
    let page = page_at(start, firstLeadingBit(side) - terrain.fraction_bits - NODE_BITS);
    let heights = node_heights(page_node(page, start, 0u));
    return Nest(vec3f(0.0), above_eye(heights.x), above_eye(-heights.y), 0.0, -1.0);
}
