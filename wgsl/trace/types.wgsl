// The ray tracer's buffers. internal/trace declares the same structs, and the constants that these modules use.
// Positions are in metres from an origin in the middle of the scene.
#import gpuscene/lightmap/warp

// The parameters of one dispatch.
struct Batch {
    first: u32, // the range of texels to work on; for a gather, a range of `texel_lists`
    count: u32,
    atlas_size: vec2u,
    emitter_table: u32, // its start in `texel_lists`, or 0 if there is none
    seed: u32,
    is_final: u32, // if 0, a gather records which texels its rays hit and leaves out their indirect light
    // The light of a direct pass.
    light_shadows: u32,
    light_position: vec3f, // or the direction toward a directional light
    light_range: f32,      // 0 for a directional light
    light_color: vec3f,
    cone_scale: f32,
    cone_axis: vec3f,
    cone_offset: f32,
}

// The point of the surface that a texel's rays start from.
struct Texel {
    position: vec3f,       // just above the surface
    area: f32,             // in square metres
    normal: u32,           // the smooth one, for unpack_direction
    geometric_normal: u32, // its triangle's
    atlas_xy: u32,         // for unpack_u16x2
    chart: u32,
}

// The diffuse radiance that leaves a texel, and the material that reflects it.
struct Radiosity {
    source: vec3f,   // emission, plus reflected direct light from the sun and the lights
    pdf: f32,        // the probability per square metre that a draw from the emitter table picks this texel
    indirect: vec3f, // all other reflected light
    material: u32,   // four 8-bit fractions: the square root of the reflectance, and the alpha
}

// The sums over a texel's rays.
struct Accumulator {
    radiance: vec3f,
    rays: u32,
    moment: vec3f, // the part of each ray's direction that lies along the surface, times its luminance
    unused: u32,
}

// One of the two children of a node of the bounding volume hierarchy.
struct BvhChild {
    low: vec3f,
    reference: u32, // a node's index; or BVH_LEAF, the first triangle and, in the low BVH_COUNT_BITS, the number of triangles
    high: vec3f,
    unused: u32,
}

// A corner and two edges. The front is the side that cross(ab, ac) points to.
struct Triangle {
    a: vec3f,
    flags: u32, // TRIANGLE_ bits
    ab: vec3f,
    chart: u32,
    ac: vec3f,
    back_offset: u32,     // from the front's rectangle of the atlas to the back's, as two signed 16-bit numbers
    atlas_corners: vec3u, // within the rectangle, in STEPS_PER_TEXEL, each for unpack_u16x2
    atlas_origin: u32,    // the first texel of the front's rectangle
}

@group(0) @binding(AT_BATCH) var<uniform> batch: Batch;
@group(0) @binding(AT_GROUND_WARP) var<uniform> ground_warp: LightmapWarp;
@group(0) @binding(AT_BVH_NODES) var<storage, read> bvh_nodes: array<array<BvhChild, 2>>;
@group(0) @binding(AT_TRIANGLES) var<storage, read> triangles: array<Triangle>;
// For each cell of the atlas: NO_TEXEL, or a texel's index, with SUBSTITUTE set if that texel stands in for the cell's own.
@group(0) @binding(AT_ATLAS_CELLS) var<storage, read> atlas_cells: array<u32>;
@group(0) @binding(AT_TEXELS) var<storage, read> texels: array<Texel>;
// The indices of the texels to gather for, and then the emitter table.
@group(0) @binding(AT_TEXEL_LISTS) var<storage, read> texel_lists: array<u32>;
@group(0) @binding(AT_RADIOSITY) var<storage, read_write> radiosity: array<Radiosity>;
@group(0) @binding(AT_ACCUMULATORS) var<storage, read_write> accumulators: array<Accumulator>;
// After a gather, the value of the cell that each of a texel's RAYS_PER_ROUND rays hit. After `link`, one word a texel.
@group(0) @binding(AT_RAY_RESULTS) var<storage, read_write> ray_results: array<u32>;

fn unpack_u16x2(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn unpack_direction(packed: u32) -> vec3f {
    return normalize(unpack4x8snorm(packed).xyz);
}

fn unpack_reflectance(material: u32) -> vec3f {
    let root = unpack4x8unorm(material).rgb;
    return root * root;
}

fn unpack_alpha(material: u32) -> f32 {
    return unpack4x8unorm(material).a;
}

// An element of `atlas_cells`, or NO_TEXEL outside the atlas.
fn atlas_cell(xy: vec2i) -> u32 {
    let clamped = min(vec2u(xy), batch.atlas_size - 1u);
    return select(NO_TEXEL, atlas_cells[clamped.y * batch.atlas_size.x + clamped.x], all(clamped == vec2u(xy)));
}
