// The view that is being tessellated for, and the progress of the work.
#import tess/types

struct TessView {
    clip_from_eye: mat4x4f,
    planes: array<vec4f, 6>, // around the patches that are wanted, facing inward
    detail_eye: vec3f,       // where detail is judged from
    tolerance: f32,          // the error or edge length allowed, in metres per metre of distance
    viewport: vec2f,         // pixels
    near: f32,
    flags: u32,
    roots: u32,
    budget: u32,
    triangle_room: u32,
    vertex_room: u32,
    patch_room: u32,
    block_room: u32,
    faces: u32,
    factor: f32,     // in uniform mode, and the greatest in distance mode
    ramp: vec2f,     // in distance mode, where the factor is greatest and where it is 1
    mode: u32,
    triangle_sides: u32, // 3, for a loop that the compiler must not unroll
    detail_range: vec2f, // that distances from the detail eye are held within
    memory: u32, // the view's place in TessState.remembered, or 0
    unused: u32,
}

const MODE_ERROR = 0u;
const MODE_EDGE = 1u;
const MODE_DISTANCE = 2u;
const MODE_UNIFORM = 3u;
const MODE_TOLERANCE = 4u; // error, with the tolerance in metres at any distance

const CULL_FRUSTUM = 1u;
const CULL_BACKFACE = 2u;
const CULL_TRIANGLES = 4u;
const MORPH = 8u;
const AS_MODELLED = 16u; // every triangle once, as its root is wound
const CULL_CONES = 32u;  // of normals, which takes an eye that is a point
const EITHER_SIDE = 64u;
const MARKED_ONLY = 128u;

// Importance is tallied in bins of a sixteenth of an octave, so the budget moves in steps of 4.4%.
const BINS = 512u;
const BINS_PER_OCTAVE = 16.0;

struct TessState {
    scale: f32,   // by which the budget has multiplied the tolerance
    bin: u32,     // the same, as a bin
    settled: u32, // this scale fits, and the counts below are final
    rounds: u32,  // that have left their counts below
    next_bin: u32, // for the next frame to try first
    allowance: u32, // triangles to emit, if that is more than the budget
    attempt: u32,   // at finding that allowance
    too_few: u32,   // the largest allowance that drew too few,
    too_many: u32,  // and the smallest that drew too many, or 0
    finished: u32,  // the index buffer is final
    batch_of_roots: u32, // see batches.wgsl
    batch_of_parts: u32,
    // Copies of three counts below. Every thread reads them, and an atomic load goes past the nearest cache.
    batched_roots: u32,
    batched_patches: u32,
    vertices_to_place: u32,
    blocks: u32, // that refinement left to fan out
    unused: array<u32, 16>, // so that counting leaves the cache line above alone
    roots: atomic<u32>,       // that can be seen,
    large_roots: atomic<u32>, // the ones of those that are too large to dice,
    small_roots: atomic<u32>, // the others,
    whole_roots: atomic<u32>, // and the ones of those that need no cut
    patches: atomic<u32>,
    triangles: atomic<u32>,
    vertices: atomic<u32>,
    // By importance: bisections, triangles that vanished, and bisections that make a patch.
    grown: array<atomic<u32>, BINS>,
    dropped: array<atomic<u32>, BINS>,
    parted: array<atomic<u32>, BINS>,
    remembered: array<u32, 129>, // each view's next_bin
}

@group(0) @binding(0) var<uniform> tess_view: TessView;
@group(0) @binding(1) var<storage, read_write> tess_state: TessState;

fn tess_option(flag: u32) -> bool {
    return (tess_view.flags & flag) != 0u;
}

fn in_frustum(b: Bounds) -> bool {
    return !tess_option(CULL_FRUSTUM) || (reaches(b, tess_view.planes[0]) && reaches(b, tess_view.planes[1])
        && reaches(b, tess_view.planes[2]) && reaches(b, tess_view.planes[3]) && reaches(b, tess_view.planes[4]) && reaches(b, tess_view.planes[5]));
}

fn reaches(b: Bounds, plane: vec4f) -> bool {
    let deepest = max(dot(plane.xyz, b.a), max(dot(plane.xyz, b.b), dot(plane.xyz, b.c)));
    return deepest + dot(abs(plane.xyz), b.reach) + plane.w >= 0.0;
}

// What is left of a length with its edge whole, in 8 segments and in 64.
const SEGMENTS = vec3f(1.0, 0.125, 0.015625);

// No edge is longer than this many times its distance from the eye, however flat the surface:
// clipping a triangle that is far larger than its distance loses the precision of its depth.
const LONGEST_EDGE = 4.0;

// The importance of an edge, in any adaptive mode. `errors` and `metres` are its error and its length, and `share` is
// its length as a part of a face's side. `distance` is from the detail eye to all that it leads to.
fn tess_importance(errors: vec3f, metres: vec3f, share: f32, distance: f32) -> vec3f {
    let away = clamp(distance, tess_view.detail_range.x, tess_view.detail_range.y);
    if tess_view.mode == MODE_TOLERANCE {
        return errors / tess_view.tolerance;
    }
    if tess_view.mode == MODE_DISTANCE {
        let ramp = saturate((distance - tess_view.ramp.x) / (tess_view.ramp.y - tess_view.ramp.x));
        return mix(tess_view.factor, 1.0, ramp) * share * SEGMENTS;
    }
    return max(select(errors, metres, tess_view.mode == MODE_EDGE) / tess_view.tolerance, metres / LONGEST_EDGE) / away;
}

// The importance above which an edge is bisected.
fn tess_threshold() -> f32 {
    return tess_state.scale;
}

// The size in metres under which a height map's detail may be averaged away at a point. It follows from
// the position alone, so the mip is the same on both sides of an edge.
fn tess_blur_at(position: vec3f) -> f32 {
    let allowed = tess_view.tolerance * tess_state.scale;
    let seen = allowed * clamp(distance(position, tess_view.detail_eye), tess_view.detail_range.x, tess_view.detail_range.y);
    switch tess_view.mode {
        case MODE_ERROR: { return 0.5 * seen; }
        case MODE_EDGE: { return 0.125 * seen; }
        case MODE_TOLERANCE: { return 0.25 * allowed; }
        default: { return 0.0; }
    }
}
