// A terrain's bindings and coordinates. Package gputerrain fills the bindings, and declares the constants that these modules use.
//
// Patch coordinates, which are named `at`, are fixed-point numbers of cells east and south of the north-west sample.
// Positions are in metres, relative to the eye.

struct Terrain {
    cells: vec2u,
    cell_size: vec2f,
    eye_at: vec2i,            // the point of the terrain that is nearest to the eye
    eye_offset: vec2f,        // x and z from there to the eye
    eye_height: f32,          // in the world
    eye_height_residual: f32, // what rounding to f32 took from that
    fraction_bits: u32,       // of patch coordinates
    max_displacement: f32,    // by any layer's relief
    height_range: vec2f,      // that the pyramid's and the overview's heights are quantised to, with headroom for edits
    height_span: f32,         // from the lowest sample to the highest, and at least 1
    top_level: u32,           // of a paged terrain: the level that is a single page
    root_node: vec4u,         // of a paged terrain: the node above all others
    table_row_bits: vec4u,    // of a whole terrain: log2 of the rows in a layer of its heights (x) and of its pyramid (y)
    levels: array<vec4u, PYRAMID_LEVELS>,                  // of a whole terrain: a level's first entry, and its squares in a row
    relief_errors: array<mat2x4f, TERRAIN_RELIEF_LENGTHS>, // of each layer, by the length of an edge
}

@group(1) @binding(0) var<uniform> terrain: Terrain;
// whole.wgsl and pages.wgsl each have their own layout for the next two.
@group(1) @binding(1) var terrain_heights: texture_2d_array<f32>;
@group(1) @binding(2) var terrain_pyramid: texture_2d_array<u32>;
@group(1) @binding(3) var terrain_overview: texture_2d<f32>; // the slope along x and z, and the height
@group(1) @binding(4) var terrain_filter: sampler;
@group(1) @binding(5) var terrain_directory: texture_2d<f32>; // of a paged terrain's pages

// The south-east corner, in patch coordinates.
fn terrain_end() -> vec2u {
    return terrain.cells << vec2u(terrain.fraction_bits);
}

// The size of one step of patch coordinates, in cells.
fn cells_per_unit() -> f32 {
    return 1.0 / f32(1u << terrain.fraction_bits);
}

fn terrain_extent() -> vec2f {
    return vec2f(terrain.cells) * terrain.cell_size;
}

// Converts patch coordinates to x and z. The integers are subtracted first, so precision depends only on the distance from the eye.
fn ground_from_eye(at: vec2u) -> vec2f {
    return vec2f(vec2i(at) - terrain.eye_at) * (terrain.cell_size * cells_per_unit()) - terrain.eye_offset;
}

// The inverse of ground_from_eye, clamped to the terrain.
fn ground_at(from_eye: vec2f) -> vec2u {
    let offset = (from_eye + terrain.eye_offset) / (terrain.cell_size * cells_per_unit());
    let clamped = clamp(round(offset), vec2f(-terrain.eye_at), vec2f(vec2i(terrain_end()) - terrain.eye_at));
    return min(vec2u(max(terrain.eye_at + vec2i(clamped), vec2i(0))), terrain_end());
}

// Makes a height in the world relative to the eye.
fn above_eye(height: f32) -> f32 {
    return (height - terrain.eye_height) - terrain.eye_height_residual;
}

// The height in the world that a texel of the overview holds.
fn overview_height(texel: vec4f) -> f32 {
    return mix(terrain.height_range.x, terrain.height_range.y, texel.z + 0.5);
}
