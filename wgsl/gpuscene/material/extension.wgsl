// The rest of each material. Only shaders that RICH_MAPS or MORE_PARALLAX is set for read it.
#import gpuscene/material/table

struct MaterialExtension {
    emission: vec3f,
    opacity: f32,
    // Layers of the side and the top maps, or NO_MAPS.
    extras: vec2u,  // emission and opacity as colour; the detail mask as data
    details: vec2u, // detail albedo as colour; the detail normal as data
    detail_scale: vec2f,
    detail_albedo: f32,
    detail_normal: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    surface: u32, // 0, or 1 more than the number of its surface function
    first_parameter: u32,
    parallax: u32,
    shallow_steps: u32,
    search_steps: u32,
    bias: f32,
}

// Where two materials meet, the later of their modes counts.
const PARALLAX_OFFSET_LIMITED = 1u;
const PARALLAX_OFFSET = 2u;
const PARALLAX_STEEP = 3u;
const PARALLAX_OCCLUSION = 4u;
const PARALLAX_RELIEF = 5u;
const PARALLAX_EXACT = 6u;

@group(2) @binding(6) var<uniform> finishes: array<MaterialExtension, MATERIALS>;
