// The rules for where a terrain's layers lie, and the settings of what is drawn over them. All heights include the exaggeration.
#import gpuscene/terrain/types

struct Appearance {
    layer_ranges: array<vec4f, TERRAIN_LAYERS>,      // its slopes from and to, in degrees; its altitudes from and to, in the world
    layer_noise: array<vec4f, TERRAIN_LAYERS>,       // its borders' softness; the noise above which it lies; that noise's octaves, or 0
    noise_axes: array<vec4f, TERRAIN_NOISE_FIELDS>,  // a field's first axis, in lattice cells per metre; the eye's position in its cell
    noise_cells: array<vec4u, TERRAIN_NOISE_FIELDS>, // the eye's cell
    stops: array<vec4f, TERRAIN_TINT_STOPS>,         // of the tint: a colour, and its height above the eye
    drape_transform: vec4f,                          // the scale and the offset from x and z to uv
    splat_transform: vec4f,
    bounds: vec4f,                                   // x and z of the terrain's north-west and south-east corners
    contour_color: vec3f,
    contour_interval: f32,
    water_color: vec3f,
    water_level: f32,     // above the eye
    contour_phase: f32,   // the eye's height above an index contour, which is a bold line
    contour_index: f32,   // intervals from one index contour to the next
    contour_width: f32,   // in pixels
    water_clarity: f32,   // the depth at which the bed fades
    water_min_depth: f32, // above 0 if the terrain's heights are of the water's surface, not of its bed
    drape_opacity: f32,
    tint_opacity: f32,
    hillshade: f32,       // multiplies slopes, for lighting only
    altitude_unit: f32,   // the height that the softness and the noise of the layers' borders are shares of
    layer_count: u32,
    border_octaves: u32,
    // Each optional feature has a count, which is 0 if it is off.
    splat_count: u32,
    drape_count: u32,
    stop_count: u32,
    water_count: u32,
    contour_count: u32,
}

@group(1) @binding(6) var<uniform> appearance: Appearance;
@group(1) @binding(7) var terrain_images: texture_2d_array<f32>; // the draped image, if there is one, and then the splat maps

fn terrain_image_mip(uv_per_pixel: vec2f) -> f32 {
    return log2(max(length(uv_per_pixel * vec2f(textureDimensions(terrain_images))), 1.0));
}
