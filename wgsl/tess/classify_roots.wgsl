// One thread takes one root. It culls it, puts it straight into the list to dice, or lists it for split_roots.
#import tess/bisect
#import tess/buffers
#import tess/index_buffer

// This runs at scale 1, the finest, so a root that is small enough to dice is so at any scale that the budget may choose.
@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn classify_roots(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_view.roots || tess_state.run_is_finished != 0u {
        return;
    }
    let root = source_root(id.x);
    if !source_keeps(root) || !source_shows(root) {
        return;
    }
    atomicAdd(&tess_state.visible_roots, 1u);
    let edge = source_edge(root);
    if too_large_to_dice(edge) {
        indices[atomicAdd(&tess_state.large_roots, 1u)] = id.x;
    } else {
        store_patch(atomicAdd(&tess_state.small_roots, 1u), root);
        if !(edge.importance.x > tess_threshold()) {
            atomicAdd(&tess_state.undivided_roots, 1u);
        }
    }
}
