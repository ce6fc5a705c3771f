// Splits each block into patches, whose edge factors are at most 8, culling against the frustum at every level.
//
// A workgroup takes a block, and each thread follows one of the 64 paths down its bisection tree, so no barrier is needed.
// The blocks that were listed last are the smallest and the nearest. Taking those first orders the triangles roughly from near to far.
#import tess/bisect
#import tess/buffers
#import tess/histogram

@compute @workgroup_size(MAX_PATCHES_PER_BLOCK)
fn split_blocks(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    var p = load_patch(block_slot(tess_state.blocks - 1u - block.x));
    // Of the lanes that are at the same patch, only the first writes and counts.
    var is_leader = lane == 0u;
    for (var levels_left = BLOCK_SPLIT_LEVELS; levels_left > 0u; levels_left--) {
        let edge = source_edge(p);
        if !too_large_to_dice(edge) {
            break;
        }
        if !in_frustum(edge.bounds) {
            if is_leader { count_discard(edge); }
            return;
        }
        if is_leader { count_split(edge); }

        let path_bit = 1u << (levels_left - 1u);
        let halves = bisect(p, edge);
        if (lane & path_bit) == 0u { p = halves.first; } else { p = halves.second; }
        is_leader = (lane & (path_bit - 1u)) == 0u;
        if !source_keeps(p) {
            if is_leader { count_discard(edge); }
            return;
        }
    }
    if is_leader {
        append_patch(p);
    }
}
