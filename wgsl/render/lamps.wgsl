// The lights of a frame and their shadow maps. Lamp 0 is the sun.

struct Lamp {
    position: vec3f, // or the direction toward it
    range: f32,      // 0 for a directional light
    color: vec3f,    // times its intensity
    cone_scale: f32, // from the cosine off its axis to its strength
    axis: vec3f,
    cone_offset: f32,
    first_map: u32,
    maps: u32, // 0 if it casts no shadows
    unused: vec2u,
}

// A square of a layer of the shadow maps: a cascade, a spot's cone or a side of a point light's cube.
struct ShadowMap {
    origin: vec3f, // the lamp, or the middle of a cascade
    spread: f32,   // half its width: in metres for a cascade, and else a metre from the lamp
    right: vec3f,
    texels: f32,   // on a side
    up: vec3f,
    depth_unit: f32, // the metres that a cascade's depths span, and else the near plane
    toward: vec3f,   // the lamp
    layer: u32,
    corner: vec2f, // in the layer
    unused: vec2u,
}

struct Lighting {
    count: u32,
    unused_a: u32,
    unused_b: vec2u,
    lamps: array<Lamp, LAMPS>,
    maps: array<ShadowMap, SHADOW_MAPS>,
}

@group(0) @binding(9) var<uniform> lighting: Lighting;

fn direction_to(lamp: Lamp, position: vec3f) -> vec3f {
    return select(normalize(lamp.position - position + vec3f(0.0, 1e-12, 0.0)), lamp.position, lamp.range == 0.0);
}

// The share of a lamp's intensity that reaches a point: the inverse square, eased to nothing at its range (Karis 2013), and its cone.
fn falloff(lamp: Lamp, position: vec3f, light: vec3f) -> f32 {
    let square = max(dot(lamp.position - position, lamp.position - position), 1e-8);
    let of_range = square / (lamp.range * lamp.range);
    let ease = saturate(1.0 - of_range * of_range);
    let cone = saturate(dot(-light, lamp.axis) * lamp.cone_scale + lamp.cone_offset);
    return select(ease * ease * cone * cone / square, 1.0, lamp.range == 0.0);
}
