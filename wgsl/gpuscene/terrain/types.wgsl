// A terrain on the GPU. Patch coordinates (`at`) count fractions of a cell from the north-west sample.

struct Terrain {
    cells: vec2u,
    cell_size: vec2f,
    eye_at: vec2i,   // the point of the terrain nearest to the eye,
    eye_rest: vec2f, // and the metres from there to the eye
    eye: vec3f,      // in the world, rounded
    eye_height_low: f32, // what the rounding took from eye.y
    low: f32,        // the surface stays within these heights
    high: f32,
    fraction_bits: u32,
    reach: f32,      // the farthest that relief moves a vertex
    levels: array<vec4u, 21>,        // of the pyramid: first entry, squares in a row
    relief_errors: array<mat2x4f, 72>, // of each layer, by an edge's length
    span: vec2f,     // of the heights in the pyramid and the overview, with room for edits
    top_level: u32,  // of a paged terrain: the one that is a single page
    ruggedness: f32, // from the lowest sample to the highest
    root: vec4u,     // of a paged terrain: the node above all others
}

@group(1) @binding(0) var<uniform> terrain: Terrain;
@group(1) @binding(1) var terrain_heights: texture_2d_array<f32>; // whole.wgsl and pages.wgsl each lay out these two
@group(1) @binding(2) var terrain_pyramid: texture_2d_array<u32>;
@group(1) @binding(3) var terrain_overview: texture_2d<f32>;      // slope in x and z, height
@group(1) @binding(4) var terrain_filter: sampler;
@group(1) @binding(5) var terrain_directory: texture_2d<f32>;     // of pages

// The south-east corner.
fn terrain_end() -> vec2u {
    return terrain.cells << vec2u(terrain.fraction_bits);
}

fn cells_per_unit() -> f32 {
    return 1.0 / f32(1u << terrain.fraction_bits);
}

fn terrain_extent() -> vec2f {
    return vec2f(terrain.cells) * terrain.cell_size;
}

// The integers are subtracted first, so positions are as precise as their distance from the eye allows.
fn ground_from_eye(at: vec2u) -> vec2f {
    return vec2f(vec2i(at) - terrain.eye_at) * (terrain.cell_size * cells_per_unit()) - terrain.eye_rest;
}

fn ground_at(from_eye: vec2f) -> vec2u {
    let offset = (from_eye + terrain.eye_rest) / (terrain.cell_size * cells_per_unit());
    let within = clamp(round(offset), vec2f(-terrain.eye_at), vec2f(vec2i(terrain_end()) - terrain.eye_at));
    return min(vec2u(max(terrain.eye_at + vec2i(within), vec2i(0))), terrain_end());
}

fn above_eye(height: f32) -> f32 {
    return (height - terrain.eye.y) - terrain.eye_height_low;
}

fn overview_height(texel: vec4f) -> f32 {
    return mix(terrain.span.x, terrain.span.y, texel.z + 0.5);
}
