// The materials of a scene. Every texture set is one layer of three arrays.

struct Material {
    origin_u: vec3f, // the eye's place within a repeat along each world axis, for u
    repeats_u: f32,  // per metre
    origin_v: vec3f,
    repeats_v: f32,
    color: vec3f,
    relief: f32,
    layers: vec2u, // of the side and the top maps, with the flags below
    midlevel: f32,
    displaced: f32, // 1 if vertices move, else 0
    low: f32,       // the true surface's span above the base, in metres
    high: f32,
    metallic: f32,
    roughness: f32,
    blend_offset: f32,
    blend_exponent: f32,
    height_strength: f32,
    variation: f32,
    uv_from_u: vec2f, // the columns of the transform from a mesh's UVs to the maps'
    uv_from_v: vec2f,
    uv_offset: vec2f,
    wrap: vec2u,
    steps: u32, // of the parallax march; 0 for none
    options: u32,
    height_source: u32, // on a mesh
    alpha_cutoff: f32,
    order: f32,
    unused: u32,
    spare: vec2u,
}

const LAYER_MASK = 0xffffu;
const NO_HEIGHTS = 0x10000u;
const NO_MAPS = 0x20000u;
const SLOPED = 0x40000u; // its normals come from its heights

const OPTION_TRIPLANAR = 1u;
const OPTION_FLAT = 2u;
const OPTION_CULL_FRONT = 4u;
const OPTION_CULL_NONE = 8u;
const OPTION_CLOCKWISE = 16u;
const OPTION_CUTOUT = 32u;
const OPTION_BLEND = 64u;
const OPTION_PARALLAX_DEPTH = 128u;

const WRAP_CLAMP = 1u;
const WRAP_MIRROR = 2u;

const HEIGHTS_FROM_MAP = 0u;
const HEIGHTS_FROM_CUBE = 1u;
const HEIGHTS_FROM_FUNCTION = 2u; // and up

@group(2) @binding(0) var<uniform> materials: array<Material, MATERIALS>;
@group(2) @binding(1) var color_maps: texture_2d_array<f32>;  // albedo, metallic
@group(2) @binding(2) var detail_maps: texture_2d_array<f32>; // normal x and y, occlusion, roughness
@group(2) @binding(3) var height_maps: texture_2d_array<f32>; // height - 0.5
@group(2) @binding(4) var trilinear: sampler;

// What covers one point of a surface: a material, or two that meet there.
struct Coat {
    materials: vec2u,
    weights: vec2f, // the first is above 0; the second may be 0
}

fn coat_count(coat: Coat) -> u32 {
    return select(1u, 2u, coat.weights.y > 0.0);
}
