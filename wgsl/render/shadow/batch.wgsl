// Some pages of one light that are drawn together, from one tessellation of its casters.

struct Batch {
    eye: vec3f,        // in the world, rounded to single precision
    error: f32,        // of the casters, in lighting.pixel_scale's unit
    triangles: u32,    // the tessellator's count
    budget_scale: f32, // the factor by which its budget raised the error
    first_map: u32,
    maps: u32,
    first_page: u32, // among those that the frame draws
    pages: u32,
    first_slot_entry: u32, // where the page table lists their slots
    team_workgroups: u32,
    thread_texels: f32, // the largest bounding box that one thread draws
    unused_0: u32,
    unused: vec2u,
    bounds: array<vec4f, MAX_BATCH_MAPS>, // for each map, the first and the last column and row that have one of the pages
}

// Triangles that are too large for one thread. A job is a triangle's number, and its map and part as `pack_job` has them.
struct Jobs {
    count: atomic<u32>, // it can exceed the list's length
    zero: u32,          // see "Writing shaders" in docs/platforms.md: mixing this into a uniform keeps Mesa from folding branches on it
    list: array<vec2u>,
}

@group(0) @binding(AT_BATCH) var<uniform> batch: Batch;
@group(0) @binding(AT_JOBS) var<storage, read_write> jobs: Jobs;
