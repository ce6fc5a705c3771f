// All that lighting needs of what a pixel sees, and the form that it takes between the deferred path's two passes.

// Relief is marched toward this many of the lamps.
const MARCHED_LAMPS = 4u;

struct Seen {
    position: vec3f,
    alpha: f32,
    albedo: vec3f,
    metallic: f32,
    normal: vec3f,
    smoothness: f32,
    emission: vec3f,
    occlusion: f32,
    facing: vec3f,      // the base surface's normal, on the side that is seen
    clearance: f32,     // in pixels: how far the surface's own triangles can rise above the point
    past_relief: vec4f, // the share of each marched lamp's light that the relief lets by
    surroundings: vec3f, // the baked light if there is any, and else the share of the sky that is open
    baked: bool,
}

// Octahedral coordinates (Cigolle et al. 2014), with +Y in the middle.
fn fold_normal(n: vec3f) -> vec2f {
    let d = n / (abs(n.x) + abs(n.y) + abs(n.z));
    return select(d.xz, (1.0 - abs(d.zx)) * select(vec2f(1.0), vec2f(-1.0), d.xz < vec2f(0.0)), d.y < 0.0);
}

fn unfold_normal(folded: vec2f) -> vec3f {
    let y = 1.0 - abs(folded.x) - abs(folded.y);
    let xz = folded - select(vec2f(1.0), vec2f(-1.0), folded < vec2f(0.0)) * max(-y, 0.0);
    return normalize(vec3f(xz.x, y, xz.y));
}

// Nine bits a channel and five of a shared exponent.
fn pack_radiance(radiance: vec3f) -> u32 {
    let exponent = clamp(ceil(log2(max(max(radiance.r, radiance.g), max(radiance.b, 1e-9)))), -15.0, 16.0);
    let steps = vec3u(saturate(radiance / exp2(exponent)) * 511.0 + 0.5);
    return steps.r | (steps.g << 9u) | (steps.b << 18u) | (u32(exponent + 15.0) << 27u);
}

fn unpack_radiance(packed: u32) -> vec3f {
    return vec3f((vec3u(packed) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * (exp2(f32(packed >> 27u) - 15.0) / 511.0);
}

// Two texels. The first ends with the distance ahead of the eye, in every view and on both paths.
struct PackedSeen {
    shape: vec4u,
    paint: vec4u,
}

fn pack_seen(s: Seen, ahead: f32) -> PackedSeen {
    let albedo = vec3u(sqrt(saturate(s.albedo)) * 1023.0 + 0.5);
    let facing = vec2u(fold_normal(s.facing) * 2047.0 + 2047.5);
    let clearance = u32(min(ceil(log2(1.0 + s.clearance) * 20.0), 255.0));
    return PackedSeen(
        vec4u(pack2x16snorm(fold_normal(s.normal)), facing.x | (facing.y << 12u) | (clearance << 24u), pack4x8unorm(s.past_relief), bitcast<u32>(ahead)),
        vec4u(albedo.r | (albedo.g << 10u) | (albedo.b << 20u) | (u32(s.baked) << 30u),
            pack4x8unorm(vec4f(s.metallic, s.smoothness, s.occlusion, s.alpha)), pack_radiance(s.emission), pack_radiance(s.surroundings)));
}

fn unpack_seen(p: PackedSeen, position: vec3f) -> Seen {
    let root = vec3f((vec3u(p.paint.x) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / 1023.0;
    let shares = unpack4x8unorm(p.paint.y);
    let facing = unfold_normal(vec2f((vec2u(p.shape.y) >> vec2u(0u, 12u)) & vec2u(4095u)) / 2047.0 - 1.0);
    return Seen(position, shares.w, root * root, shares.x, unfold_normal(unpack2x16snorm(p.shape.x)), shares.y,
        unpack_radiance(p.paint.z), shares.z, facing, exp2(f32(p.shape.y >> 24u) / 20.0) - 1.0, unpack4x8unorm(p.shape.z),
        unpack_radiance(p.paint.w), (p.paint.x >> 30u) != 0u);
}
