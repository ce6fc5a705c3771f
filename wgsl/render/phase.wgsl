// Which phase of render/sift is running.
#import render/frame

@group(0) @binding(22) var<uniform> phase_number: vec4u;
@group(0) @binding(25) var<storage, read> offered: array<u32>; // the tessellator's draw

const NOTING = 2u;

// Mesa's software adapter compiles this kernel again in every frame if it sees a branch on uniforms alone.
fn veiled(value: u32) -> u32 {
    return value + offered[2]; // the draw's first index, which is 0
}

fn phase() -> u32 {
    return veiled(phase_number.x);
}

fn computes() -> bool {
    return veiled(u32(frame.small_px)) != 0u;
}
