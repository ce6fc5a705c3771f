// All that lighting needs of a pixel, and its packing into two rgba32uint texels:
//
//   geometry   x  shading normal, 16+16 bits       material   x  square root of the albedo, 10+10+10; baked, 1; translucent, 1
//              y  base normal, 12+12; shadow bias, 8          y  metallic, smoothness, occlusion and alpha, 8 each
//              z  parallax shadows, 8 each                    z  emission, shared exponent
//              w  view depth as a float; 0 for the sky        w  ambient, shared exponent
//
// A translucent sample is not metallic, and has its translucency in that place.
#import common/shared_exponent

// Relief is marched for its own shadow toward this many of the lights.
const PARALLAX_SHADOW_LIGHTS = 4u;

struct GBufferSample {
    position: vec3f,
    alpha: f32,
    albedo: vec3f,
    metallic: f32,
    normal: vec3f,
    smoothness: f32,
    emission: vec3f,
    occlusion: f32,          // the material's own
    base_normal: vec3f,      // of the surface without its relief, on the side that is seen
    shadow_bias_px: f32,     // how far the surface's own triangles can rise above the point
    parallax_shadows: vec4f, // the share of each of the first lights that the relief lets through
    ambient: vec3f,          // the baked radiance, or else the visible share of the sky
    baked: bool,
    translucency: f32,
}

// Octahedral coordinates (Cigolle et al. 2014), with +Y at the centre.
fn encode_octahedral(n: vec3f) -> vec2f {
    let d = n / (abs(n.x) + abs(n.y) + abs(n.z));
    return select(d.xz, (1.0 - abs(d.zx)) * select(vec2f(1.0), vec2f(-1.0), d.xz < vec2f(0.0)), d.y < 0.0);
}

fn decode_octahedral(encoded: vec2f) -> vec3f {
    let y = 1.0 - abs(encoded.x) - abs(encoded.y);
    let xz = encoded - select(vec2f(1.0), vec2f(-1.0), encoded < vec2f(0.0)) * max(-y, 0.0);
    return normalize(vec3f(xz.x, y, xz.y));
}

// The shadow bias is stored as a logarithm and rounded up, which reaches 6,900 pixels.
const BIAS_STEPS_PER_OCTAVE = 20.0;

struct GBufferTexels {
    geometry: vec4u,
    material: vec4u,
}

fn pack_gbuffer(s: GBufferSample, view_depth: f32) -> GBufferTexels {
    let albedo = vec3u(sqrt(saturate(s.albedo)) * 1023.0 + 0.5);
    let base_normal = vec2u(encode_octahedral(s.base_normal) * 2047.0 + 2047.5);
    let bias = u32(min(ceil(log2(1.0 + s.shadow_bias_px) * BIAS_STEPS_PER_OCTAVE), 255.0));
    let translucent = s.translucency > 0.0;
    return GBufferTexels(
        vec4u(pack2x16snorm(encode_octahedral(s.normal)), base_normal.x | (base_normal.y << 12u) | (bias << 24u),
            pack4x8unorm(s.parallax_shadows), bitcast<u32>(view_depth)),
        vec4u(albedo.r | (albedo.g << 10u) | (albedo.b << 20u) | (u32(s.baked) << 30u) | (u32(translucent) << 31u),
            pack4x8unorm(vec4f(select(s.metallic, s.translucency, translucent), s.smoothness, s.occlusion, s.alpha)),
            pack_shared_exponent(s.emission), pack_shared_exponent(s.ambient)));
}

fn unpack_gbuffer(t: GBufferTexels, position: vec3f) -> GBufferSample {
    let sqrt_albedo = vec3f((vec3u(t.material.x) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
    let scalars = unpack4x8unorm(t.material.y);
    let base_normal = decode_octahedral(vec2f((vec2u(t.geometry.y) >> vec2u(0u, 12u)) & vec2u(4095u)) / 2047.0 - 1.0);
    let translucency = select(0.0, scalars.x, (t.material.x >> 31u) != 0u);
    return GBufferSample(position, scalars.w, sqrt_albedo * sqrt_albedo, scalars.x - translucency,
        decode_octahedral(unpack2x16snorm(t.geometry.x)), scalars.y,
        unpack_shared_exponent(t.material.z), scalars.z, base_normal, exp2(f32(t.geometry.y >> 24u) / BIAS_STEPS_PER_OCTAVE) - 1.0,
        unpack4x8unorm(t.geometry.z), unpack_shared_exponent(t.material.w), (t.material.x & (1u << 30u)) != 0u, translucency);
}
