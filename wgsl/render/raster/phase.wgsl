// Which phase of cull_and_bin is running: FIRST_PHASE, SECOND_PHASE or VISIBILITY_PHASE.
#import render/raster/settings

@group(0) @binding(AT_PHASE_NUMBER) var<uniform> phase_number: vec4u;
@group(0) @binding(AT_INPUT_DRAW) var<storage, read> input_draw: array<u32>; // the arguments of the tessellator's indexed draw

fn input_index_count() -> u32 {
    return input_draw[0];
}

// Returns a uniform's value in a way that the compiler cannot see through. Mesa's software adapter folds branches on uniforms,
// and then compiles the kernel again at every dispatch.
fn prevent_folding(value: u32) -> u32 {
    return value + input_draw[2]; // the draw's first index, which is always 0
}

fn phase() -> u32 {
    return prevent_folding(phase_number.x);
}

fn uses_compute_raster() -> bool {
    return prevent_folding(u32(raster.max_width_px)) != 0u;
}
