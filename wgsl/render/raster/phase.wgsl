// Which phase of cull_and_bin is running: FIRST_PHASE, SECOND_PHASE or VISIBILITY_PHASE.
#if !CUTOUT_KERNEL
#import render/patchtree/output
#endif
#import render/raster/settings

@group(0) @binding(AT_PHASE_NUMBER) var<uniform> phase_number: vec4u;

// Returns a uniform's value in a way that the compiler cannot see through. Mesa's software adapter folds branches on uniforms,
// and then compiles the kernel again at every dispatch.
fn prevent_folding(value: u32) -> u32 {
#if CUTOUT_KERNEL
    return value + bins.zero;
#else
    return value + tree_output.kept[7]; // which is always 0
#endif
}

var<private> current_phase: u32;
var<private> compute_raster: bool;
var<private> sorted: bool;

// A kernel calls this first.
fn load_phase() {
    let zero = prevent_folding(0u);
    current_phase = phase_number.x + zero;
    compute_raster = u32(raster.max_width_px) + zero != 0u;
    sorted = raster.sorted + zero != 0u;
}

fn phase() -> u32 {
    return current_phase;
}

fn uses_compute_raster() -> bool {
    return compute_raster;
}

fn is_sorted() -> bool {
    return sorted;
}
