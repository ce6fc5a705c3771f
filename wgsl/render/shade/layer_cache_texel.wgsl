// A texel of the layer cache: a terrain's surface without metal or emission, in two words. Rounding is dithered, so it shows no bands.
//
//   x   square root of the albedo, 7+8+7; the base normal's offset from the shading normal, 5+5
//   y   shading normal, 9+9; smoothness, 7; occlusion, 6; whether there is relief, 1
#import render/shade/gbuffer

struct CachedSurface {
    albedo: vec3f,
    smoothness: f32,
    normal: vec3f,
    occlusion: f32,
    base_normal: vec3f,
    has_relief: bool,
}

const ALBEDO_STEPS = vec3f(127.0, 255.0, 127.0);
const SCALAR_STEPS = vec2f(127.0, 63.0);
// On either side of 0, so that level ground is exact. The offset is stored as a square root, so it is finest where it is small.
const NORMAL_STEPS = 255.0;
const OFFSET_STEPS = 15.0;

// `noise` is a random word.
fn pack_cached_surface(s: CachedSurface, noise: u32) -> vec2u {
    let dither = vec4f((vec4u(noise * 0x2c1b3c6du) >> vec4u(24u, 18u, 12u, 6u)) & vec4u(255u)) / 256.0;
    let albedo = vec3u(sqrt(saturate(s.albedo)) * ALBEDO_STEPS + dither.xyz);
    let scalars = vec2u(saturate(vec2f(s.smoothness, s.occlusion)) * SCALAR_STEPS + dither.wz);
    let normal = floor(clamp(encode_octahedral(s.normal), vec2f(-1.0), vec2f(1.0)) * NORMAL_STEPS + dither.yw);
    let offset = clamp(encode_octahedral(s.base_normal) - normal / NORMAL_STEPS, vec2f(-1.0), vec2f(1.0));
    let base = vec2u(sign(offset) * sqrt(abs(offset)) * OFFSET_STEPS + OFFSET_STEPS + dither.zx);
    let shading = vec2u(normal + NORMAL_STEPS);
    return vec2u(albedo.r | (albedo.g << 7u) | (albedo.b << 15u) | (base.x << 22u) | (base.y << 27u),
        shading.x | (shading.y << 9u) | (scalars.x << 18u) | (scalars.y << 25u) | (u32(s.has_relief) << 31u));
}

fn unpack_cached_surface(texel: vec2u) -> CachedSurface {
    let sqrt_albedo = vec3f((vec3u(texel.x) >> vec3u(0u, 7u, 15u)) & vec3u(127u, 255u, 127u)) / ALBEDO_STEPS;
    let scalars = vec2f((vec2u(texel.y) >> vec2u(18u, 25u)) & vec2u(127u, 63u)) / SCALAR_STEPS;
    let normal = vec2f((vec2u(texel.y) >> vec2u(0u, 9u)) & vec2u(511u)) / NORMAL_STEPS - 1.0;
    let root = vec2f((vec2u(texel.x) >> vec2u(22u, 27u)) & vec2u(31u)) / OFFSET_STEPS - 1.0;
    return CachedSurface(sqrt_albedo * sqrt_albedo, scalars.x, decode_octahedral(normal), scalars.y,
        decode_octahedral(normal + root * abs(root)), (texel.y >> 31u) != 0u);
}
