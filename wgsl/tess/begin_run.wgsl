// The first kernel of a run, which resets the counters. Clearing their buffer with a command would end the compute pass.
#import tess/draw_arguments
#import tess/view

// Starts an attempt whose first round is at the scale of a bin. Until that round, the scale is 1 for classify_roots.
fn begin_attempt(first_bin: u32) {
    tess_state.scale = 1.0;
    tess_state.scale_bin = first_bin;
    tess_state.next_run_bin = first_bin;
    tess_state.scale_is_final = 0u;
    tess_state.rounds_begun = 0u;
    atomicStore(&tess_state.visible_roots, 0u);
    atomicStore(&tess_state.large_roots, 0u);
    atomicStore(&tess_state.small_roots, 0u);
    atomicStore(&tess_state.undivided_roots, 0u);
    atomicStore(&draw.workgroups_x, 0u);
    atomicStore(&draw.index_count, 0u);
}

@compute @workgroup_size(1)
fn begin_run() {
    begin_attempt(tess_state.remembered_bins[tess_view.memory]);
    tess_state.emit_limit = 0u;
    tess_state.attempts_made = 0u;
    tess_state.limit_too_low = 0u;
    tess_state.limit_too_high = 0u;
    tess_state.run_is_finished = 0u;
    atomicStore(&tess_state.patches, 0u);
    atomicStore(&tess_state.triangles, 0u);
    atomicStore(&tess_state.vertices, 0u);
}
