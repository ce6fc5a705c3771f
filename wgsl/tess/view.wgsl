// The view that is being tessellated for, and the progress of the work.

struct TessView {
    clip_from_eye: mat4x4f,
    planes: array<vec4f, 5>, // the frustum's sides and near plane, facing inward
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
    unused: vec2u,
}

const CULL_FRUSTUM = 1u;
const CULL_BACKFACE = 2u;
const CULL_TRIANGLES = 4u;
const MORPH = 8u;

// Importance is tallied in bins of a sixteenth of an octave, so the budget moves in steps of 4.4%.
const BINS = 512u;
const BINS_PER_OCTAVE = 16.0;

struct TessState {
    scale: f32,   // by which the budget has multiplied the tolerance
    bin: u32,     // the same, as a bin
    settled: u32, // this scale fits, and the counts below are final
    emitting: u32,
    roots: atomic<u32>,
    blocks: atomic<u32>,
    patches: atomic<u32>,
    triangles: atomic<u32>,
    vertices: atomic<u32>,
    // By importance: bisections, triangles that vanished, and bisections that make a patch.
    grown: array<atomic<u32>, BINS>,
    dropped: array<atomic<u32>, BINS>,
    parted: array<atomic<u32>, BINS>,
}

@group(0) @binding(0) var<uniform> tess_view: TessView;
@group(0) @binding(1) var<storage, read_write> tess_state: TessState;

fn tess_option(flag: u32) -> bool {
    return (tess_view.flags & flag) != 0u;
}

// The importance of an error, or a length, in metres at a distance from the detail eye.
fn tess_importance(metres: vec3f, distance: f32) -> vec3f {
    return metres / (max(distance, tess_view.near) * tess_view.tolerance);
}

// The importance above which an edge is bisected.
fn tess_threshold() -> f32 {
    return tess_state.scale;
}

// The error or edge length allowed at a point, after the budget, in metres.
fn tess_tolerance_at(position: vec3f) -> f32 {
    return distance(position, tess_view.detail_eye) * tess_view.tolerance * tess_state.scale;
}
