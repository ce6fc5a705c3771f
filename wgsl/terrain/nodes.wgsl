// The errors and bounds of a paged terrain. terrain/nodes.go explains and builds the nodes, each of 4x4 of a page's cells.
//
// A node takes in only those beneath it. An edge gathers all the nodes that its bisection reaches, and so outranks
// every edge that it leads to, whichever pages are shown. Errors stay in codes until the end, so that this is exact.
#import terrain/pages

const NODE_BITS = 2u;
const RECORD_ROWS = 64u;
const OUTRANK = 3;    // steps of a code
const NOTHING = -4096; // far below any code

fn page_node(page: Page, inside: vec2u) -> vec4u {
    let node = (inside >> vec2u(terrain.fraction_bits + page.level + NODE_BITS)) & vec2u(31u);
    return textureLoad(terrain_pyramid, page.slot * 32u + node + vec2u(0u, RECORD_ROWS), 0, 0);
}

fn in_hole(at: vec2u) -> bool {
    let inside = min(at, terrain_end() - 1u);
    let page = page_at(inside, 0u);
    let node = page_node(page, inside);
    let cell = (inside >> vec2u(terrain.fraction_bits + page.level)) & vec2u(3u);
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

// The errors of a diagonal, of a side and of what is finer, for a square that is some levels below a node's own.
fn node_errors(node: vec4u, sag: i32, depth: i32) -> vec3i {
    let own = signed_codes(three_codes(node.z));
    let quarter = own.z - OUTRANK - vec3i(0, 12, 12);
    let small = sag - 64 * (depth - 2) - vec3i(0, 32, 32); // a parabola's sag falls with the square of its length
    return select(select(small, quarter, depth == 1), own, depth == 0);
}

// `radius` reaches the middles of all that the edge leads to.
fn edge_nest(start: vec2u, span: vec2u, radius: u32, middle_height: f32) -> Nest {
    let middle = start + span / 2u;
    let last_point = terrain_end() - 1u;
    // The level of the pages whose nodes are the size of the edge's square.
    let level = i32(firstLeadingBit(max(span.x, span.y))) - i32(terrain.fraction_bits + NODE_BITS);
    let above_top = level - i32(terrain.top_level);
    let sought = u32(clamp(level, 0, i32(terrain.top_level)));
    let bits = vec2u(terrain.fraction_bits + NODE_BITS + sought);
    let first = min(max(middle, vec2u(radius)) - radius, last_point) >> bits;
    let last = min(middle + radius - 1u, last_point) >> bits;
    let own_first = min(max(middle, vec2u(1u)) - 1u, last_point) >> bits;
    let own_last = min(middle, last_point) >> bits;

    var own = vec2i(4096); // the least of the errors of a diagonal and of a side, among the nodes that touch the middle
    var finer = vec3i(NOTHING); // the worst of what is finer, and of the diagonals three and six levels down
    var heights = vec2f(1e38);
    var steepest = 0u;
    var bend = NOTHING; // as a slope
    var within_nodes = true;
    var square = first;
    for (var i = 0u; i < select(9u, 0u, above_top > 0) && square.y <= last.y; i++) {
        let page = page_at(square << bits, sought);
        let node = page_node(page, square << bits);
        let depth = i32(page.level) - level;
        let stored = signed_codes(vec3u(node.w & 1023u, (node.w >> 7u) & 1016u, (node.w >> 14u) & 1016u));
        let errors = node_errors(node, stored.x, depth);
        own = select(own, min(own, errors.xy), all(square >= own_first) && all(square <= own_last));
        finer = max(finer, vec3i(errors.z, select(stored.x - 64 * (depth + vec2i(1, 4)), stored.yz, depth == 0)));
        heights = min(heights, node_heights(node));
        steepest = max(steepest, node.w >> 24u);
        bend = max(bend, stored.x + 64 - 32 * i32(page.level));
        within_nodes = within_nodes && depth > 0;
        square = select(vec2u(first.x, square.y + 1u), square + vec2u(1u, 0u), square.x < last.x);
    }
    if above_top > 0 {
        let worst = signed_codes(three_codes(terrain.root.z)).z;
        own = worst + 64 * above_top - vec2i(0, 32);
        finer = vec3i(worst) + max(64 * (above_top - vec3i(1, 3, 6)), vec3i(0));
        heights = node_heights(terrain.root);
        steepest = terrain.root.w >> 24u;
        within_nodes = false;
    }

    let code = select(max(own.y, finer.x), max(own.x, min(finer.x + OUTRANK, 1023)), span.x == span.y);
    let slope = decode(vec3u(steepest * 4u)).x;
    var nest = Nest(decode_signed(min(vec3i(code, finer.yz), vec3i(code))) * cell_unit(), above_eye(heights.x), above_eye(-heights.y), slope, -1.0);
#if EDGE_LENGTHS
    nest.errors = length(vec2f(span)) * cells_per_unit() * cell_unit() * sqrt(1.0 + slope * slope) * vec3f(1.0, 0.125, 0.015625);
#endif
    // Bend and slope were measured at four points of each cell; the factors cover the rest of it.
    let spread = f32(radius) * cells_per_unit() * (1.5 * slope + 2.0 * decode_signed(vec3i(bend)).x) * cell_unit();
    nest.low = select(nest.low, max(nest.low, middle_height - spread), within_nodes);
    nest.high = select(nest.high, min(nest.high, middle_height + spread), within_nodes);
    return nest;
}

// Only the heights over a square, for the bounds of a face.
fn square_edge(start: vec2u, span: vec2u) -> Nest {
    let side = max(span.x, span.y);
    let page = page_at(start, firstLeadingBit(side) - terrain.fraction_bits - NODE_BITS);
    let heights = node_heights(page_node(page, start));
    return Nest(vec3f(0.0), above_eye(heights.x), above_eye(-heights.y), 0.0, -1.0);
}
