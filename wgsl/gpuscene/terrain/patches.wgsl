// The terrain as the tessellator's source. Its patches are right triangles, always bisected through the hypotenuse, which is side ab.
//
// The roots' square has a power of two for a side, and reaches past the east and south borders. Corners beyond a border are clamped to it,
// and patches that this collapses are dropped, so a terrain of any size ends exactly at its border.
#import tess/types
#import tess/view
#import gpuscene/terrain/ground
#import gpuscene/terrain/layers
#import gpuscene/material/relief

// This is below the nesting factor, so a vertex has finished morphing before any of its descendants appears.
const TERRAIN_MORPH_SPAN = 1.06;

// The root number of all the faces that uniform mode dices. All bisected patches have root 0.
const TERRAIN_FACE_ROOT = 1u;

fn terrain_corner(at: vec2u) -> Corner {
    return Corner(at, terrain_position(min(at, terrain_end())));
}

fn terrain_root(index: u32) -> Patch {
    var corners: array<Corner, 3>;
    for (var i = 0u; i < 3u; i++) {
        let at = select(select(vec2u(DOMAIN_ONE, 0u), vec2u(DOMAIN_ONE), i == 1u), vec2u(0u), i == 0u);
        corners[i] = terrain_corner(select(at, DOMAIN_ONE - at, index == 1u));
    }
    return Patch(corners[0], corners[1], corners[2], 0u);
}

fn terrain_keeps(p: Patch) -> bool {
    return all(min(p.a.at, min(p.b.at, p.c.at)) < terrain_end());
}

// A triangle is cut out if its centroid, before displacement, is in a hole. Those that a hole's outline crosses have been made small.
fn terrain_covers(a: Vertex, b: Vertex, c: Vertex) -> bool {
    return !in_hole(ground_at(((a.position - a.data) + (b.position - b.data) + (c.position - c.data)).xz / 3.0));
}

// The largest error of any layer, each weighted by how possible it is, at a fractional index of the table.
fn relief_error(step: f32, possible: mat2x4f) -> f32 {
    let clamped = clamp(step, 0.0, f32(TERRAIN_RELIEF_LENGTHS) - 1.01);
    let shorter = terrain.relief_errors[u32(clamped)];
    let longer = terrain.relief_errors[u32(clamped) + 1u];
    let worst = max(mix(shorter[0], longer[0], fract(clamped)) * possible[0], mix(shorter[1], longer[1], fract(clamped)) * possible[1]);
    return max(max(worst.x, worst.y), max(worst.z, worst.w));
}

// The error that the layers' relief adds to an edge of some horizontal length: whole, in 8 segments and in 64.
fn relief_errors(metres: f32, nested: NestedBounds) -> vec3f {
    // Up to a slope of 1, a triangle is no larger in any projection than from above. Beyond that it is stretched in the side projections,
    // in one direction only. So the power of the slope lies between 1/2, for the root of its area, and 1, for its length.
    let stretch = 0.7 / 8.0 * log2(1.0 + pow(max(nested.max_slope, 1e-3), 8.0)); // a smooth maximum of the slope and 1
    let step = 2.0 * (log2(metres) + stretch - TERRAIN_RELIEF_MIN_LOG2); // in half octaves
    let possible = possible_layers(nested.max_slope, vec2f(nested.low, nested.high) + terrain.eye_height);
    return vec3f(relief_error(step, possible), relief_error(step - 6.0, possible), relief_error(step - 12.0, possible));
}

// Where an edge's middle morphs from. A middle on the border must start from a point on that border, or it would leave a notch.
fn terrain_origin(p: Patch, middle: vec2u) -> u32 {
    let outside = middle >= terrain_end();
    let start_on_border = all(!outside | (p.a.at >= terrain_end()));
    let end_on_border = all(!outside | (p.b.at >= terrain_end()));
    if start_on_border {
        return select(FROM_START, FROM_MIDDLE, end_on_border);
    }
    return select(FROM_NOWHERE, FROM_END, end_on_border);
}

// How far the layers can displace a vertex along each axis. On gentle ground the normal has hardly any horizontal part.
fn max_displacements(nested: NestedBounds) -> vec3f {
    let sideways = min(2.0 * nested.max_slope, 1.0); // doubled, since the slope was measured at only four points of a cell
    return terrain.max_displacement * vec3f(sideways, 1.0, sideways);
}

fn terrain_bounds(p: Patch, nested: NestedBounds) -> Bounds {
    var b = Bounds(p.a.position, p.b.position, p.c.position, vec3f(0.0, nested.sag, 0.0));
    // If a corner has been clamped to the border, the patch's ground can lie outside its triangle, so this takes the box around that.
    if any(max(p.a.at, max(p.b.at, p.c.at)) > terrain_end()) {
        let low = min(b.a, min(b.b, b.c));
        let half_size = (max(b.a, max(b.b, b.c)) - low) * 0.5;
        b = Bounds(low + half_size, low + half_size, low + half_size, half_size);
    }
    if nested.sag < 0.0 {
        let level = (nested.low + nested.high) * 0.5;
        b.a.y = level;
        b.b.y = level;
        b.c.y = level;
        b.reach.y = nested.high - level;
    }
    b.reach += max_displacements(nested);
    return b;
}

fn terrain_edge(p: Patch) -> Edge {
    let start = min(p.a.at, p.b.at);
    let span = max(p.a.at, p.b.at) - start;
    let side = max(span.x, span.y);
    let middle = terrain_corner(start + span / 2u);
    // The middles of all the edge's descendants lie within this distance of its own, along x and along z.
    let radius = select(side, side + side / 2u, span.x == span.y);

    let nested = nested_bounds(start, span, radius, middle.position.y);

    // The distance is to a box that contains the boxes of all descendants, so that none of them is nearer.
    let unit = terrain.cell_size * cells_per_unit();
    let gap_xz = abs(middle.position.xz - tess_view.detail_eye.xz) - f32(radius) * unit;
    let gap_y = max(nested.low - tess_view.detail_eye.y, tess_view.detail_eye.y - nested.high);
    let gap = max(vec3f(gap_xz.x, gap_y, gap_xz.y), vec3f(0.0));
    let distance = max(length(max(gap - max_displacements(nested), vec3f(0.0))), length(gap) - terrain.max_displacement);

    let metres = length(vec2f(span)) * max(unit.x, unit.y);
    var errors = nested.errors;
    var lengths = metres * SEGMENTS;
#if EDGE_LENGTHS
    lengths = nested.errors;
#else
    // The errors of the ground and of the relief are independent, so they add in quadrature. But a tolerance must hold at every point,
    // so there they add linearly. It is also vertical, which on a slope is more than along the normal, up to where the relief overhangs.
    var relief = vec3f(0.0);
    for (var i = 0u; i < u32(terrain.max_displacement > 0.0); i++) {
        relief = relief_errors(metres, nested);
    }
    errors = select(sqrt(errors * errors + relief * relief), errors + relief * min(sqrt(1.0 + nested.max_slope * nested.max_slope), 3.0), tess_view.mode == MODE_TOLERANCE);
#endif
    let share = length(vec2f(span)) * cells_per_unit() / f32(min(TERRAIN_FACE_CELLS, max(terrain.cells.x, terrain.cells.y)));
    // Patch coordinates run out at a side of 4 units.
    let importance = select(tess_importance(errors, lengths, share, distance), vec3f(0.0), side < 4u);
    return Edge(0u, middle, importance, TERRAIN_MORPH_SPAN, terrain_origin(p, middle.at), terrain_bounds(p, nested));
}

fn terrain_faces() -> vec2u {
    return (terrain.cells + TERRAIN_FACE_CELLS - 1u) / TERRAIN_FACE_CELLS;
}

fn terrain_face(index: u32) -> Face {
    let columns = terrain_faces().x;
    let first = vec2u(index % columns, index / columns) * TERRAIN_FACE_CELLS;
    let origin = first << vec2u(terrain.fraction_bits);
    let size = min(terrain.cells - first, vec2u(TERRAIN_FACE_CELLS)) << vec2u(terrain.fraction_bits);

    let nested = square_bounds(origin, vec2u(min(DOMAIN_ONE >> terrain.fraction_bits, TERRAIN_FACE_CELLS) << terrain.fraction_bits));
    let half_size = vec2f(size) * terrain.cell_size * (0.5 * cells_per_unit());
    let middle = vec3f(ground_from_eye(origin) + half_size, (nested.low + nested.high) * 0.5).xzy;
    let reach = vec3f(half_size, (nested.high - nested.low) * 0.5).xzy + terrain.max_displacement;
    // In a face's domain u runs south and v east, which makes it counter-clockwise from above.
    return Face(TERRAIN_FACE_ROOT, 4u, origin.yx, size.yx, in_frustum(Bounds(middle, middle, middle, reach)));
}

// A point's data is its displacement from the base surface.
fn terrain_point(root: u32, at: vec2u) -> Point {
    let ground = terrain_ground(min(select(at, at.yx, root == TERRAIN_FACE_ROOT), terrain_end()));
    let normal = normal_of_slope(ground.slope);
    var height = 0.0;
    if terrain.max_displacement * normal.y > 0.0 { // the normal keeps this from being a branch on a uniform alone: see "Writing shaders" in docs/platforms.md
        height = relief_at(terrain_blend(ground.position, normal), ground.position, normal, tess_blur_at(ground.position)).displaced;
    }
    return Point(ground.position + normal * height, normal * height);
}
