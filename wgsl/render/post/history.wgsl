// The history of temporal antialiasing is the last picture, and a word for each of its pixels. From the top, the word has:
//
//   16 bits   the logarithm of the view depth
//    7 bits   the square root of the weight
//    9 bits   what rounding and dither took from red, green and blue, in quarters of a byte's step
//
// It has no alpha, since a transparent picture is never averaged over frames.
#import render/frame

// These give view depths from 2^-24 to 2^40 m, in steps of 0.07%.
const DEPTH_CODES_PER_OCTAVE = 1024.0;
const DEPTH_CODE_OF_ONE = 24576.0;
// The weight is the sum of the filter weights of the samples that the colour averages. This gives it up to 15.
const ROOT_WEIGHT_STEPS = 32.0;
const REMAINDER_STEPS = 4.0 * 255.0;
const REMAINDER_SHIFTS = vec3u(0u, 3u, 6u);
const NO_REMAINDER = 4.0;

fn view_depth_code(view_depth: f32) -> u32 {
    return u32(clamp(log2(max(view_depth, 1e-9)) * DEPTH_CODES_PER_OCTAVE + DEPTH_CODE_OF_ONE, 0.0, 65535.0));
}

// The remainder is the true colour less the picture's, as sRGB.
fn pack_history(remainder: vec3f, weight: f32, view_depth: f32) -> u32 {
    let steps = vec3u(clamp(remainder * REMAINDER_STEPS + NO_REMAINDER + 0.5, vec3f(0.0), vec3f(7.0))) << REMAINDER_SHIFTS;
    let weight_code = u32(min(sqrt(weight) * ROOT_WEIGHT_STEPS + 0.5, 127.0));
    return (view_depth_code(view_depth) << 16u) | (weight_code << 9u) | steps.r | steps.g | steps.b;
}

fn history_remainder(word: u32) -> vec3f {
    return (vec3f(vec3i((vec3u(word) >> REMAINDER_SHIFTS) & vec3u(7u))) - NO_REMAINDER) * (1.0 / REMAINDER_STEPS);
}

fn history_weights(words: vec4u) -> vec4f {
    let roots = vec4f(vec4i((words >> vec4u(9u)) & vec4u(127u))) * (1.0 / ROOT_WEIGHT_STEPS);
    return roots * roots;
}

fn history_depth_codes(words: vec4u) -> vec4u {
    return words >> vec4u(16u);
}
