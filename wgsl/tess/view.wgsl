// The view that is being tessellated, and the functions that a source may call to judge and cull its patches.
// Like tess/types, this module needs no constants from Go, so that a source can also be imported into a user's own shaders.
#import tess/constants
#import tess/types
#import tess/view_bindings

// Its space is the world's, with the eye at the origin.
struct TessView {
    unused: vec4u, // see "Writing shaders" in docs/platforms.md
    clip_from_eye: mat4x4f,
    planes: array<vec4f, TESS_MAX_PLANES>, // of the culling volume, facing inward
    detail_eye: vec3f,                     // the point from which the level of detail is chosen
    // The error or edge length allowed, in metres per metre of distance. In MODE_TOLERANCE it is in metres.
    tolerance: f32,
    viewport: vec2f, // pixels
    near: f32,       // the least clip w that is drawn: metres, or 0 in an orthographic view
    flags: u32,      // for tess_option
    roots: u32,      // the source's count
    budget: u32,     // triangles
    triangle_capacity: u32,
    vertex_capacity: u32,
    patch_capacity: u32,
    block_capacity: u32, // of the block list, and of each split queue
    faces: u32,          // the source's count, for uniform mode
    max_factor: f32,     // in distance mode
    ramp: vec2f,         // in distance mode, the distances in metres at which the factor is max_factor and 1
    mode: u32,           // a MODE_ constant
    triangle_sides: u32, // always 3: the bound of a loop that the compiler must not unroll
    detail_range: vec2f, // distances from detail_eye are clamped to this, in metres
    memory: u32,         // the view's index in TessState.remembered_bins, or 0 if it is not remembered
    padding: u32,
}

// The least distance, after clamping, that this thread has given to tess_importance. It bounds how fast importances change as the eye moves.
var<private> tess_least_distance: f32;

// Whether the view has any of some flags, such as CULL_FRUSTUM.
fn tess_option(flag: u32) -> bool {
    return (tess_view.flags & flag) != 0u;
}

// Whether bounds may overlap the culling volume. It is always true if frustum culling is off.
fn in_frustum(b: Bounds) -> bool {
    return !tess_option(CULL_FRUSTUM) || (reaches(b, tess_view.planes[0]) && reaches(b, tess_view.planes[1])
        && reaches(b, tess_view.planes[2]) && reaches(b, tess_view.planes[3]) && reaches(b, tess_view.planes[4]) && reaches(b, tess_view.planes[5]));
}

// Whether any part of the bounds is on the inner side of a plane.
fn reaches(b: Bounds, plane: vec4f) -> bool {
    let deepest = max(dot(plane.xyz, b.a), max(dot(plane.xyz, b.b), dot(plane.xyz, b.c)));
    return deepest + dot(abs(plane.xyz), b.reach) + plane.w >= 0.0;
}

// The length of a segment as a fraction of its edge, with the edge whole, in 8 segments and in 64.
const SEGMENTS = vec3f(1.0, 0.125, 0.015625);

// No edge is longer than this many times its distance from the eye, however flat the surface is.
// Clipping a triangle that is far larger than its distance loses the precision of its depth.
const MAX_EDGE_PER_DISTANCE = 4.0;

// Returns an Edge.importance, in whichever adaptive mode the view has.
//
// `errors` is the geometric error and `metres` the length of a segment, both in metres, with the edge whole, in 8 segments and in 64.
// `fraction_of_side` is the edge's length over that of a face's side, for distance mode. `distance` is the least distance in metres
// from the detail eye to this edge or to any that its bisection leads to.
fn tess_importance(errors: vec3f, metres: vec3f, fraction_of_side: f32, distance: f32) -> vec3f {
    let clamped_distance = clamp(distance, tess_view.detail_range.x, tess_view.detail_range.y);
    tess_least_distance = min(tess_least_distance, clamped_distance);
    if tess_view.mode == MODE_TOLERANCE {
        return errors / tess_view.tolerance;
    }
    if tess_view.mode == MODE_DISTANCE {
        let ramp = saturate((distance - tess_view.ramp.x) / (tess_view.ramp.y - tess_view.ramp.x));
        return mix(tess_view.max_factor, 1.0, ramp) * fraction_of_side * SEGMENTS;
    }
    return max(select(errors, metres, tess_view.mode == MODE_EDGE) / tess_view.tolerance, metres / MAX_EDGE_PER_DISTANCE) / clamped_distance;
}

// The importance above which an edge is bisected. It is 1 unless the budget has raised it.
fn tess_threshold() -> f32 {
    return tess_state.scale;
}

// The width in metres of the filter with which a height map may be sampled at a point. It depends on
// the position alone, so the mip level is the same on both sides of an edge.
fn tess_blur_at(position: vec3f) -> f32 {
    let tolerance = tess_view.tolerance * tess_state.scale;
    let metres = tolerance * clamp(distance(position, tess_view.detail_eye), tess_view.detail_range.x, tess_view.detail_range.y);
    // The filter is a fraction of the error or edge length allowed, so that it takes only a part of that allowance.
    switch tess_view.mode {
        case MODE_ERROR: { return 0.5 * metres; }
        case MODE_EDGE: { return 0.125 * metres; }
        case MODE_TOLERANCE: { return 0.25 * tolerance; }
        default: { return 0.0; }
    }
}
