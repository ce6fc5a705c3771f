// Nine bits a channel and a shared exponent of five, much as in the format rgb9e5.

fn pack_shared_exponent(radiance: vec3f) -> u32 {
    let exponent = clamp(ceil(log2(max(max(radiance.r, radiance.g), max(radiance.b, 1e-9)))), -15.0, 16.0);
    let steps = vec3u(saturate(radiance / exp2(exponent)) * 511.0 + 0.5);
    return steps.r | (steps.g << 9u) | (steps.b << 18u) | (u32(exponent + 15.0) << 27u);
}

fn unpack_shared_exponent(packed: u32) -> vec3f {
    return vec3f((vec3u(packed) >> vec3u(0u, 9u, 18u)) & vec3u(511u)) * (exp2(f32(packed >> 27u) - 15.0) / 511.0);
}
