// The terrain as patches: right triangles, always bisected through the hypotenuse, which is side ab.
//
// The root square reaches past the east and south borders. Corners out there are drawn on the
// border, and patches that this flattens are dropped, so a terrain of any size ends exactly.
#import tess/types
#import tess/view
#import terrain/ground
#import terrain/pyramid
#import terrain/layers
#import material/relief

const ROOT_SIDE = 1073741824u; // 2^30

// No edge is longer than this many times its distance from the eye, however flat the ground:
// clipping a triangle that is far larger than its distance loses the precision of its depth.
const LONGEST_EDGE = 4.0;

fn terrain_corner(at: vec2u) -> Corner {
    return Corner(at, terrain_ground(min(at, terrain_end())).position);
}

fn terrain_root(index: u32) -> Patch {
    var corners: array<Corner, 3>;
    for (var i = 0u; i < 3u; i++) {
        let at = select(select(vec2u(ROOT_SIDE, 0u), vec2u(ROOT_SIDE), i == 1u), vec2u(0u), i == 0u);
        corners[i] = terrain_corner(select(at, ROOT_SIDE - at, index == 1u));
    }
    return Patch(corners[0], corners[1], corners[2], index);
}

fn terrain_keeps(p: Patch) -> bool {
    return all(min(p.a.at, min(p.b.at, p.c.at)) < terrain_end());
}

// The error that relief adds to an edge of some length on the ground.
fn relief_errors(metres: f32) -> vec3f {
    let step = clamp(2.0 * (log2(metres) + 12.0), 0.0, 70.99);
    return mix(terrain.relief_errors[u32(step)].xyz, terrain.relief_errors[u32(step) + 1u].xyz, fract(step));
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

fn terrain_edge(p: Patch) -> Edge {
    let start = min(p.a.at, p.b.at);
    let span = max(p.a.at, p.b.at) - start;
    let side = max(span.x, span.y);
    let middle = terrain_corner(start + span / 2u);
    // The middles of all the edges that this one leads to lie within this, along x and along z.
    let radius = select(side, side + side / 2u, span.x == span.y);

    var nest: Nest;
    if side > (1u << terrain.fraction_bits) {
        nest = square_edge(start, span);
    } else {
        nest = cell_edge(start, span, radius, middle.position.y);
    }

    // An edge's box holds those of all that it leads to, so none of them is nearer.
    let unit = terrain.cell_size * cells_per_unit();
    let off_ground = max(abs(middle.position.xz - tess_view.detail_eye.xz) - f32(radius) * unit, vec2f(0.0));
    let off_height = max(max(nest.low - tess_view.detail_eye.y, tess_view.detail_eye.y - nest.high), 0.0);
    let distance = length(vec3f(off_ground, off_height)) - terrain.reach;

    let metres = length(vec2f(span)) * max(unit.x, unit.y);
    var errors = nest.errors;
#if !EDGE_LENGTHS
    errors += relief_errors(metres * sqrt(1.0 + nest.steepest * nest.steepest));
#endif
    errors = max(errors, metres * tess_view.tolerance / LONGEST_EDGE * vec3f(1.0, 1.0 / 8.0, 1.0 / 64.0));
    let importance = select(tess_importance(errors, distance), vec3f(0.0), side < 4u);

    var bounds = Bounds(p.a.position, p.b.position, p.c.position, vec3f(terrain.reach) + vec3f(0.0, nest.sag, 0.0));
    if nest.sag < 0.0 {
        let level = (nest.low + nest.high) * 0.5;
        bounds.a.y = level;
        bounds.b.y = level;
        bounds.c.y = level;
        bounds.reach.y = terrain.reach + nest.high - level;
    }
    return Edge(0u, middle, importance, terrain_origin(p, middle.at), bounds);
}

// A point's data is its displacement from the base surface.
fn terrain_point(at: vec2u) -> Point {
    let ground = terrain_ground(min(at, terrain_end()));
    let normal = normal_of(ground.slope);
    var height = 0.0;
    if terrain.reach > 0.0 {
        // The mip follows from the position alone, so it is the same on both sides of an edge.
#if EDGE_LENGTHS
        let blur = 0.125 * tess_tolerance_at(ground.position);
#else
        let blur = 0.5 * tess_tolerance_at(ground.position);
#endif
        height = relief_at(terrain_coat(ground.position, normal), ground.position, normal, blur).displaced;
    }
    return Point(ground.position + normal * height, normal * height);
}
