// A texel of ambient occlusion: the unoccluded share of the sky in the low bits, and above them the low bits of a depth.
// That depth counts in pixels' widths, so only differences of it mean anything, and they wrap around after a million pixels.
#import render/frame

const OCCLUSION_VALUE_BITS = 10u;
const OCCLUSION_VALUE_STEPS = 1023.0;
const OCCLUSION_DEPTH_STEPS_PER_PIXEL = 4.0;

// A texel with a value of 0. In perspective a pixel's width grows with the view depth, and so the count is its logarithm.
fn occlusion_depth(view_depth: f32) -> u32 {
    let pixels = select(log(view_depth), view_depth, is_orthographic()) / length(frame.step_y);
    return bitcast<u32>(i32(clamp(pixels * OCCLUSION_DEPTH_STEPS_PER_PIXEL, -2e9, 2e9))) << OCCLUSION_VALUE_BITS; // within an i32
}

fn pack_occlusion(unoccluded: f32, depth: u32) -> u32 {
    return depth | u32(saturate(unoccluded) * OCCLUSION_VALUE_STEPS + 0.5);
}

fn depth_of_occlusion(texel: u32) -> u32 {
    return (texel >> OCCLUSION_VALUE_BITS) << OCCLUSION_VALUE_BITS;
}

// The map's filters are bilateral: a texel's weight falls to 0 as its depth differs by this many pixels' widths.
const OCCLUSION_DEPTH_TOLERANCE_PX = 40.0;

// Returns the sum of four texels' weighted values in x, and of their weights in y.
fn weigh_occlusion(texels: vec4u, depth: u32, tolerance_px: f32) -> vec2f {
    let steps = bitcast<vec4i>(texels - depth) >> vec4u(OCCLUSION_VALUE_BITS);
    let weights = saturate(1.0 - abs(vec4f(steps)) * (1.0 / (OCCLUSION_DEPTH_STEPS_PER_PIXEL * tolerance_px)));
    return vec2f(dot(weights, vec4f(texels & vec4u(u32(OCCLUSION_VALUE_STEPS)))) / OCCLUSION_VALUE_STEPS, dot(weights, vec4f(1.0)));
}
