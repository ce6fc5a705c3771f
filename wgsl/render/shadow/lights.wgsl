// The lights of a frame and their shadow maps, in eye space. Light 0 is the sun.

struct Light {
    position: vec3f, // or the unit vector toward a directional light
    range: f32,      // in metres; 0 for a directional light
    color: vec3f,    // linear, times the intensity
    cone_scale: f32, // with cone_offset, takes the cosine of the angle from the axis to the cone's strength
    axis: vec3f,
    cone_offset: f32,
    first_map: u32,
    maps: u32,         // 0 if it casts no shadows
    finest_reach: f32, // the distance from the eye at which a directional light's first map ends; each later one reaches twice as far
    unused: u32,
}

// A level of a directional light's clipmap, a spot light's cone or a face of a point light's cube.
// Its texels are counted along `right` and cross(to_light, right), from the corner of its window of pages.
struct ShadowMap {
    origin: vec3f, // the light, or where a level's depths are measured from
    texel: f32,    // its side in metres; in perspective, at a metre from the light
    right: vec3f,
    depth_step: f32, // in metres
    to_light: vec3f,
    near: f32,        // the near plane in perspective, and 0 for a level
    centre: vec2f,    // the origin's place, in texels
    pages: u32,       // the window's columns, and in the high half its rows
    first_entry: u32, // of the window, in the page table
}

struct Lighting {
    count: u32,
    error_px: f32,    // how far triangles usually are from the true surface, unless the budget is reached
    pixel_scale: f32, // the size of a pixel at a metre from the eye, or anywhere for an orthographic camera
    unused: u32,
    lights: array<Light, MAX_LIGHTS>,
    maps: array<ShadowMap, MAX_SHADOW_MAPS>,
}

@group(0) @binding(AT_LIGHTING) var<uniform> lighting: Lighting;

fn direction_to_light(light: Light, position: vec3f) -> vec3f {
    // The tiny offset avoids normalising zero at the light itself.
    return select(normalize(light.position - position + vec3f(0.0, 1e-12, 0.0)), light.position, light.range == 0.0);
}

// The share of a light's intensity that reaches a point: the inverse square, windowed to 0 at the range (Karis 2013), times the cone.
fn attenuation(light: Light, position: vec3f, to_light: vec3f) -> f32 {
    let distance_squared = max(dot(light.position - position, light.position - position), 1e-8);
    let ratio = distance_squared / (light.range * light.range);
    let window = saturate(1.0 - ratio * ratio);
    let cone = saturate(dot(-to_light, light.axis) * light.cone_scale + light.cone_offset);
    return select(window * window * cone * cone / distance_squared, 1.0, light.range == 0.0);
}
