// The materials of a scene. Every texture set is one layer of three arrays.
// What only rarer features of shading need is in material/extension.

struct Material {
    origin_u: vec3f, // the eye's place among the repeats along each world axis, for u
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
    blend_limit: f32,   // up to this, the weakest projection's weight is taken from all three
    hex_cells: vec2f,   // columns and rows to a repeat; 0 without hex tiling
    hex_rotation: f32,
    hex_sharpness: f32,
    alpha_cutoff: f32,
    order: f32,
    unused: vec2u,
}

// In texels.
struct MapSizes {
    heights: vec2f,
    height_side: f32, // the shorter of those two
    side: f32,        // of the other maps
}

const LAYER_MASK = 0xffffu;
const NO_HEIGHTS = 0x10000u;
const NO_MAPS = 0x20000u;
const SLOPED = 0x40000u; // its normals come from its heights

const OPTION_PROJECTED = 1u;
const OPTION_FLAT = 2u;
const OPTION_CULL_FRONT = 4u;
const OPTION_CULL_NONE = 8u;
const OPTION_CLOCKWISE = 16u;
const OPTION_CUTOUT = 32u;
const OPTION_BLEND = 64u;
const OPTION_PARALLAX_DEPTH = 128u;
const OPTION_SELF_SHADOW = 256u;
const OPTION_OBJECT_SPACE = 512u;
const OPTION_UDN = 1024u;
const OPTION_COMPUTED = 2048u; // its maps alone do not say how it looks

const WRAP_CLAMP = 1u;
const WRAP_MIRROR = 2u;

const HEIGHTS_FROM_MAP = 0u;
const HEIGHTS_FROM_CUBE = 1u;
const HEIGHTS_FROM_FUNCTION = 2u; // and up

@group(2) @binding(0) var<uniform> materials: array<Material, MATERIALS>;
@group(2) @binding(1) var color_maps: texture_2d_array<f32>;  // albedo, metallic
@group(2) @binding(2) var data_maps: texture_2d_array<f32>;   // normal x and y, occlusion, roughness
@group(2) @binding(3) var height_maps: texture_2d_array<f32>; // red + green is height - 0.5
@group(2) @binding(4) var trilinear: sampler;
@group(2) @binding(5) var<uniform> map_sizes: MapSizes;

// Where maps are looked up. UVs are taken as the x and z of a level surface, so that every mapping is a projection.
const SPACE_WORLD = 0u;
const SPACE_OBJECT = 1u;
const SPACE_UV = 2u;

// A material as it lies in a space.
fn material_in(index: u32, space: u32) -> Material {
    var m = materials[index];
    m.origin_u = select(vec3f(0.0), m.origin_u, space == SPACE_WORLD);
    m.origin_v = select(vec3f(0.0), m.origin_v, space == SPACE_WORLD);
    m.repeats_u = select(m.repeats_u, 1.0, space == SPACE_UV);
    m.repeats_v = select(m.repeats_v, 1.0, space == SPACE_UV);
    m.layers.y = select(m.layers.y, m.layers.x, space == SPACE_UV);
    m.wrap = select(vec2u(0u), m.wrap, space == SPACE_UV);
    return m;
}

// What covers one point of a surface: a material, or two that meet there.
struct MaterialBlend {
    materials: vec2u,
    weights: vec2f, // the first is above 0; the second may be 0
}

fn coat_count(coat: MaterialBlend) -> u32 {
    return select(1u, 2u, coat.weights.y > 0.0);
}

// The coat's second material, or its first again.
fn coat_other(coat: MaterialBlend) -> u32 {
    return select(coat.materials.x, coat.materials.y, coat.weights.y > 0.0);
}
