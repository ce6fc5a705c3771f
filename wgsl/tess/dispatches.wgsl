// Kernels of one thread that write the arguments of the indirect dispatches.
#import tess/batches

// Indexed by the TESS_..._DISPATCH constants.
@group(0) @binding(6) var<storage, read_write> dispatches: array<vec4u>;

fn plan_dispatch(index: u32, workgroups: u32) {
    dispatches[index] = vec4u(workgroups, 1u, 1u, 0u);
}

fn workgroups_for_threads(threads: u32) -> u32 {
    return (threads + TESS_WORKGROUP_SIZE - 1u) / TESS_WORKGROUP_SIZE;
}

// Replaces split_roots's upper bound on the batches to dice with their exact number. Only a software adapter runs it.
@compute @workgroup_size(1)
fn plan_dice() {
    plan_dispatch(TESS_BATCH_DISPATCH, plan_batches(patch_count()) * (1u - tess_state.scale_is_final));
}

// Ends an attempt's rounds. It remembers the scale for the view's next run, and sizes the three kernels that turn diced patches into a draw.
@compute @workgroup_size(1)
fn plan_output() {
    tess_state.scale_is_final = 1u;
    tess_state.remembered_bins[tess_view.memory] = select(0u, tess_state.next_run_bin, tess_view.memory != 0u);
    tess_state.vertices_to_evaluate = min(atomicLoad(&tess_state.vertices), tess_view.vertex_capacity);
    let unfinished = 1u - tess_state.run_is_finished;
    plan_dispatch(TESS_BATCH_DISPATCH, plan_batches(patch_count()) * unfinished);
    plan_dispatch(TESS_PATCH_DISPATCH, workgroups_for_threads(patch_count()) * unfinished);
    plan_dispatch(TESS_VERTEX_DISPATCH, workgroups_for_threads(tess_state.vertices_to_evaluate) * unfinished);
}

// Sizes cull_triangles for Tessellator.Cull, which culls the last run's triangles for another view.
@compute @workgroup_size(1)
fn plan_cull() {
    plan_dispatch(TESS_BATCH_DISPATCH, plan_batches(patch_count()));
}
