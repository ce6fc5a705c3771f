// The lights of a frame and their shadow maps, in eye space. Light 0 is the sun.

struct Light {
    position: vec3f, // or the unit vector toward a directional light
    range: f32,      // in metres; 0 for a directional light
    color: vec3f,    // linear, times the intensity
    cone_scale: f32, // with cone_offset, takes the cosine of the angle from the axis to the cone's strength
    axis: vec3f,
    cone_offset: f32,
    first_map: u32,
    maps: u32, // 0 if it casts no shadows
    unused: vec2u,
}

// A square of the shadow atlas: a cascade, a spot light's cone or a face of a point light's cube.
struct ShadowMap {
    origin: vec3f,   // the light, or the centre of a cascade
    half_width: f32, // in metres for a cascade, and otherwise at a metre from the light
    right: vec3f,
    texels: f32, // on a side
    up: vec3f,
    depth_scale: f32, // the metres that a cascade's depths span, and otherwise the near plane
    to_light: vec3f,
    layer: u32,
    corner: vec2f, // in the layer, in texels
    unused: vec2u,
}

struct Lighting {
    count: u32,
    error_px: f32, // how far triangles usually are from the true surface, unless the budget is reached
    unused: vec2u,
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
