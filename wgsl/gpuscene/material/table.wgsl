// The material table: every material of the scene, and the texture arrays of their maps. material/packing finds a map in those.
// gpumaterial.Table fills them, and declares the MAX_, RECORDS_, OPTION_, LAYER_, WRAP_, HEIGHTS_FROM_ and PARALLAX_ constants.
//
// A material's true surface is the base surface, moved along its normal by (height - midlevel) * relief.
// A "repeat" is one copy of the maps, from 0 to 1 in UVs.
#import gpuscene/material/records

struct Material {
    // A projection's UVs are its origin plus the position times the repeats. The positions are measured from the eye.
    origin_u: vec3f, // the eye's position in repeats along each world axis, less whole periods
    repeats_u: f32,  // per metre
    origin_v: vec3f,
    repeats_v: f32,
    color: vec3f,  // linear; multiplies the albedo
    relief: f32,   // metres from height 0 to height 1
    layers: vec2u, // for the side maps and the top maps: the numbers of a layer and of a height map, and LAYER_ flags
    midlevel: f32,
    displaced: f32,  // 1 if the relief moves vertices, else 0
    min_height: f32, // of the true surface above the base, in metres
    max_height: f32,
    metallic: f32,
    roughness: f32,
    blend_offset: f32, // this and the next two are material.Triplanar's settings
    blend_exponent: f32,
    height_strength: f32,
    variation: f32,
    uv_from_u: vec2f, // the columns of the affine transform from a mesh's UVs to the maps'
    uv_from_v: vec2f,
    uv_offset: vec2f,
    wrap: vec2u,         // WRAP_ constants for u and v
    parallax_steps: u32, // 0 without parallax
    options: u32,        // OPTION_ bits
    height_source: u32,  // a HEIGHTS_FROM_ constant. Only meshes use a source other than the map
    biplanar_limit: f32, // the most that biplanar mapping takes from each weight; 0 for other mappings
    hex_cells: vec2f,    // columns and rows of hexagons per repeat; 0 without hex tiling
    hex_rotation: f32,   // the largest, in radians
    hex_sharpness: f32,
    alpha_cutoff: f32,
    order: f32,
    sway: f32,         // as in material.Material
    translucency: f32,
}

// The sizes of the arrays' first mips, in texels.
struct MapSizes {
    heights: vec2f,
    heights_min_side: f32,
    first_material: u32, // in the records
    color: vec2f,        // of color_maps and data_maps
    unused: vec2u,
}

#if MATERIALS_IN_TEXTURE
@group(2) @binding(0) var<uniform> projection_origins: array<vec4f, UNIFORM_ORIGIN_RECORDS>;
#else
@group(2) @binding(0) var<uniform> materials: array<Material, UNIFORM_MATERIALS>;
#endif
@group(2) @binding(1) var color_maps: texture_2d_array<f32>;  // albedo, metallic
@group(2) @binding(2) var data_maps: texture_2d_array<f32>;   // normal x and y, occlusion, roughness
@group(2) @binding(3) var height_maps: texture_2d_array<f32>; // red + green = height - 0.5
@group(2) @binding(4) var trilinear: sampler;                 // repeats
@group(2) @binding(5) var<uniform> map_sizes: MapSizes;

fn first_record_of(material: u32) -> u32 {
    return map_sizes.first_material + RECORDS_PER_MATERIAL * material;
}

fn material_at(index: u32) -> Material {
#if MATERIALS_IN_TEXTURE
    // A compiler drops the loads of the fields that are not used.
    let first = first_record_of(index);
    let u = float_record(first);
    let color = float_record(first + 2u);
    let maps = record_at(first + 3u);
    let ranges = float_record(first + 4u);
    let blend = float_record(first + 5u);
    let uv = float_record(first + 6u);
    let placement = record_at(first + 7u);
    let modes = record_at(first + 8u);
    let hex = float_record(first + 9u);
    let last = float_record(first + 10u);
    // In place of its origins, a material has the index of two records that hold them.
#if ORIGINS_IN_TEXTURE
    let origins = mat2x4f(float_record(u32(u.x)), float_record(u32(u.x) + 1u));
#else
    let origins = mat2x4f(projection_origins[u32(u.x)], projection_origins[u32(u.x) + 1u]);
#endif
    return Material(origins[0].xyz, u.w, origins[1].xyz, float_record(first + 1u).w, color.rgb, color.w,
        maps.xy, bitcast<f32>(maps.z), bitcast<f32>(maps.w), ranges.x, ranges.y, ranges.z, ranges.w, blend.x, blend.y, blend.z, blend.w,
        uv.xy, uv.zw, bitcast<vec2f>(placement.xy), placement.zw, modes.x, modes.y, modes.z, bitcast<f32>(modes.w),
        hex.xy, hex.z, hex.w, last.x, last.y, last.z, last.w);
#else
    return materials[index];
#endif
}

// The texture spaces, in which maps are looked up. In SPACE_UV, u and v stand for the x and z of a level plane,
// so that the code for projections serves UV mapping too.
const SPACE_WORLD = 0u;
const SPACE_OBJECT = 1u;
const SPACE_UV = 2u;

// A material, with the fields that do not apply in a texture space made neutral.
fn material_in(index: u32, space: u32) -> Material {
    var m = material_at(index);
    m.origin_u = select(vec3f(0.0), m.origin_u, space == SPACE_WORLD);
    m.origin_v = select(vec3f(0.0), m.origin_v, space == SPACE_WORLD);
    m.repeats_u = select(m.repeats_u, 1.0, space == SPACE_UV);
    m.repeats_v = select(m.repeats_v, 1.0, space == SPACE_UV);
    m.layers.y = select(m.layers.y, m.layers.x, space == SPACE_UV);
    m.wrap = select(vec2u(WRAP_REPEAT), m.wrap, space == SPACE_UV);
    return m;
}

// The materials at a point: one, or two where terrain layers meet.
struct MaterialBlend {
    materials: vec2u, // indices in the table
    weights: vec2f,   // the first is above 0; the second may be 0
}

fn single_material(index: u32) -> MaterialBlend {
    return MaterialBlend(vec2u(index), vec2f(1.0, 0.0));
}

fn material_count(blend: MaterialBlend) -> u32 {
    return select(1u, 2u, blend.weights.y > 0.0);
}

// The second material, or the first if there is only one.
fn last_material(blend: MaterialBlend) -> u32 {
    return select(blend.materials.x, blend.materials.y, blend.weights.y > 0.0);
}

// The mip level for a filter width in repeats, in a map with some texels per repeat.
fn mip_for(filter_width: f32, side: f32) -> f32 {
    return log2(max(filter_width * side, 1.0));
}
