// Sort roots: culls them, sends the small ones straight to be diced, and lists the rest for refinement.
#import tess/bisect
#import tess/indices
#import tess/store

// This is at the finest scale, so a small root is small at any that the budget may choose.
@compute @workgroup_size(64)
fn sort_roots(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_view.roots || tess_state.finished != 0u {
        return;
    }
    let root = source_root(id.x);
    if !source_keeps(root) || !source_shows(root) {
        return;
    }
    atomicAdd(&tess_state.roots, 1u);
    let edge = source_edge(root);
    if exceeds(edge, edge.importance.y, tess_threshold()) {
        indices[atomicAdd(&tess_state.large_roots, 1u)] = id.x;
    } else {
        store_patch(atomicAdd(&tess_state.small_roots, 1u), root);
        if !(edge.importance.x > tess_threshold()) {
            atomicAdd(&tess_state.whole_roots, 1u);
        }
    }
}
