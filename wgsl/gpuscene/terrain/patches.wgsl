// The terrain as patches: right triangles, always bisected through the hypotenuse, which is side ab.
//
// The root square reaches past the east and south borders. Corners out there are drawn on the
// border, and patches that this flattens are dropped, so a terrain of any size ends exactly.
#import tess/types
#import tess/view
#import gpuscene/terrain/ground
#import gpuscene/terrain/layers
#import gpuscene/material/relief

// A vertex is in place before any is made from it, since this is within NESTING.
const TERRAIN_MORPH_SPAN = 1.06;

// Uniform and distance mode count their factors along the side of a face, which is this many cells.
const FACE_CELLS = 64u;
const FACE_ROOT = 1u; // the root of all faces; that of all bisected patches is 0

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

// A triangle is cut out if its middle is in a hole. Those that a hole's outline crosses have been made small.
fn terrain_covers(a: Vertex, b: Vertex, c: Vertex) -> bool {
    return !in_hole(ground_at(((a.position - a.data) + (b.position - b.data) + (c.position - c.data)).xz / 3.0));
}

// The worst error of the layers that are `present`, for an edge at some step of the table.
fn relief_error(step: f32, present: mat2x4f) -> f32 {
    let within = clamp(step, 0.0, 70.99);
    let shorter = terrain.relief_errors[u32(within)];
    let longer = terrain.relief_errors[u32(within) + 1u];
    let worst = max(mix(shorter[0], longer[0], fract(within)) * present[0], mix(shorter[1], longer[1], fract(within)) * present[1]);
    return max(max(worst.x, worst.y), max(worst.z, worst.w));
}

// The error that relief adds to an edge of some length on the map: whole, in 8 segments and in 64.
fn relief_errors(metres: f32, nest: Nest) -> vec3f {
    // A slope stretches a triangle one way only. The power is between that of its area, 1/4, and of its length, 1/2.
    let stretch = 0.35 * log2(1.0 + nest.steepest * nest.steepest);
    let step = 2.0 * (log2(metres) + stretch + 12.0); // half octaves from 2^-12 m
    let present = layers_within(nest.steepest, vec2f(nest.low, nest.high) + terrain.eye.y);
    return vec3f(relief_error(step, present), relief_error(step - 6.0, present), relief_error(step - 12.0, present));
}

// A middle on the border must grow from a point on that border, or it would leave a notch.
fn terrain_origin(p: Patch, middle: vec2u) -> u32 {
    let outside = middle >= terrain_end();
    let start_fits = all(!outside | (p.a.at >= terrain_end()));
    let end_fits = all(!outside | (p.b.at >= terrain_end()));
    if start_fits {
        return select(FROM_START, FROM_MIDDLE, end_fits);
    }
    return select(FROM_NOWHERE, FROM_END, end_fits);
}

// How far relief can move a vertex along each axis. On gentle ground that is hardly sideways at all.
fn relief_reach(nest: Nest) -> vec3f {
    let sideways = min(2.0 * nest.steepest, 1.0); // twice, as the slope was measured at just four points of a cell
    return terrain.reach * vec3f(sideways, 1.0, sideways);
}

fn terrain_bounds(p: Patch, nest: Nest) -> Bounds {
    var b = Bounds(p.a.position, p.b.position, p.c.position, vec3f(0.0, nest.sag, 0.0));
    // Ground that belongs to a patch with a corner moved onto the border can lie outside its triangle.
    if any(max(p.a.at, max(p.b.at, p.c.at)) > terrain_end()) {
        let low = min(b.a, min(b.b, b.c));
        let half_size = (max(b.a, max(b.b, b.c)) - low) * 0.5;
        b = Bounds(low + half_size, low + half_size, low + half_size, half_size);
    }
    if nest.sag < 0.0 {
        let level = (nest.low + nest.high) * 0.5;
        b.a.y = level;
        b.b.y = level;
        b.c.y = level;
        b.reach.y = nest.high - level;
    }
    b.reach += relief_reach(nest);
    return b;
}

fn terrain_edge(p: Patch) -> Edge {
    let start = min(p.a.at, p.b.at);
    let span = max(p.a.at, p.b.at) - start;
    let side = max(span.x, span.y);
    let middle = terrain_corner(start + span / 2u);
    // The middles of all the edges that this one leads to lie within this, along x and along z.
    let radius = select(side, side + side / 2u, span.x == span.y);

    let nest = edge_nest(start, span, radius, middle.position.y);

    // An edge's box holds those of all that it leads to, so none of them is nearer.
    let unit = terrain.cell_size * cells_per_unit();
    let off_ground = abs(middle.position.xz - tess_view.detail_eye.xz) - f32(radius) * unit;
    let off_height = max(nest.low - tess_view.detail_eye.y, tess_view.detail_eye.y - nest.high);
    let distance = length(max(vec3f(off_ground.x, off_height, off_ground.y) - relief_reach(nest), vec3f(0.0)));

    let metres = length(vec2f(span)) * max(unit.x, unit.y);
    var errors = nest.errors;
    var lengths = metres * SEGMENTS;
#if EDGE_LENGTHS
    lengths = nest.errors;
#else
    // The two errors are unrelated, so they mostly add as the sides of a right triangle.
    // A tolerance is for all points, and vertical: on a slope that is more than along the normal, up to where relief overhangs.
    var relief = vec3f(0.0);
    for (var i = 0u; i < u32(terrain.reach > 0.0); i++) {
        relief = relief_errors(metres, nest);
    }
    errors = select(sqrt(errors * errors + relief * relief), errors + relief * min(sqrt(1.0 + nest.steepest * nest.steepest), 3.0), tess_view.mode == MODE_TOLERANCE);
#endif
    let share = length(vec2f(span)) * cells_per_unit() / f32(min(FACE_CELLS, max(terrain.cells.x, terrain.cells.y)));
    let importance = select(tess_importance(errors, lengths, share, distance), vec3f(0.0), side < 4u);
    return Edge(0u, middle, importance, TERRAIN_MORPH_SPAN, terrain_origin(p, middle.at), terrain_bounds(p, nest));
}

fn terrain_faces() -> vec2u {
    return (terrain.cells + FACE_CELLS - 1u) / FACE_CELLS;
}

fn terrain_face(index: u32) -> Face {
    let columns = terrain_faces().x;
    let first = vec2u(index % columns, index / columns) * FACE_CELLS;
    let origin = first << vec2u(terrain.fraction_bits);
    let size = min(terrain.cells - first, vec2u(FACE_CELLS)) << vec2u(terrain.fraction_bits);

    let nest = square_edge(origin, vec2u(min(DOMAIN_ONE >> terrain.fraction_bits, FACE_CELLS) << terrain.fraction_bits));
    let half_size = vec2f(size) * terrain.cell_size * (0.5 * cells_per_unit());
    let middle = vec3f(ground_from_eye(origin) + half_size, (nest.low + nest.high) * 0.5).xzy;
    let reach = vec3f(half_size, (nest.high - nest.low) * 0.5).xzy + terrain.reach;
    // Domain u runs south and v east: that way round is counter-clockwise from above.
    return Face(FACE_ROOT, 4u, origin.yx, size.yx, in_frustum(Bounds(middle, middle, middle, reach)));
}

// A point's data is its displacement from the base surface.
fn terrain_point(root: u32, at: vec2u) -> Point {
    let ground = terrain_ground(min(select(at, at.yx, root == FACE_ROOT), terrain_end()));
    let normal = normal_of(ground.slope);
    var height = 0.0;
    if terrain.reach * normal.y > 0.0 { // the normal hides a branch on a uniform: see docs/architecture.md
        height = relief_at(terrain_blend(ground.position, normal), ground.position, normal, tess_blur_at(ground.position)).displaced;
    }
    return Point(ground.position + normal * height, normal * height);
}
