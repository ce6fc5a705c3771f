// The history of temporal antialiasing, at the output's resolution. A texel is two words:
//
//   x   red, green and blue in 10 bits each, as sRGB
//   y   from the top: 16 bits of logarithmic view depth, and 16 of weight
//
// It has no alpha, since a transparent picture is never averaged over frames.
#import render/frame

// These give view depths from 2^-24 to 2^40 m, in steps of 0.07%.
const DEPTH_CODES_PER_OCTAVE = 1024.0;
const DEPTH_CODE_OF_ONE = 24576.0;
// The weight is the sum of the filter weights of the samples that the colour averages.
const WEIGHT_STEPS = 1024.0;

fn view_depth_code(view_depth: f32) -> u32 {
    return u32(clamp(log2(max(view_depth, 1e-9)) * DEPTH_CODES_PER_OCTAVE + DEPTH_CODE_OF_ONE, 0.0, 65535.0));
}

fn pack_history(color: vec4f, weight: f32, view_depth: f32) -> vec4u {
    let steps = vec3u(saturate(color.rgb) * 1023.0 + 0.5);
    let weight_code = u32(min(weight * WEIGHT_STEPS + 0.5, 65535.0));
    return vec4u(steps.r | (steps.g << 10u) | (steps.b << 20u), (view_depth_code(view_depth) << 16u) | weight_code, 0u, 0u);
}

fn history_color(texel: vec2u) -> vec4f {
    return vec4f(vec3f(vec3i((vec3u(texel.x) >> vec3u(0u, 10u, 20u)) & vec3u(1023u))) * (1.0 / 1023.0), 1.0);
}

fn history_weight(texel: vec2u) -> f32 {
    return f32(i32(texel.y & 0xffffu)) * (1.0 / WEIGHT_STEPS);
}

fn history_depth_code(texel: vec2u) -> u32 {
    return texel.y >> 16u;
}
