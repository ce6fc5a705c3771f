// Fan out: bisects each block into patches, whose edge factors are at most 8.
//
// A workgroup takes a block, and each lane walks down one of its 64 paths, so no lane waits for another.
// The smallest blocks were made last and are the nearest, so taking them first orders the triangles from near to far.
#import tess/bisect
#import tess/store

const FAN_LEVELS = 6u;

@compute @workgroup_size(64)
fn fan(@builtin(workgroup_id) block: vec3u, @builtin(local_invocation_index) lane: u32) {
    var p = load_patch(block_slot(tess_state.blocks - 1u - block.x));
    // Of the lanes that share a patch, the first speaks for it.
    var speaks = lane == 0u;
    for (var below = FAN_LEVELS; below > 0u; below--) {
        let edge = source_edge(p);
        if !must_part(edge) {
            break;
        }
        if !in_frustum(edge.bounds) {
            if speaks { tally_dropped(edge); }
            return;
        }
        if speaks { tally_parted(edge); }

        let turn = 1u << (below - 1u);
        let halves = bisect(p, edge);
        if (lane & turn) == 0u { p = halves.first; } else { p = halves.second; }
        speaks = (lane & (turn - 1u)) == 0u;
        if !source_keeps(p) {
            if speaks { tally_dropped(edge); }
            return;
        }
    }
    if speaks {
        append_patch(p);
    }
}
