// Refine: bisects root patches into blocks, whose edge factors are at most 64, culling at every level.
//
// There are few blocks but up to sixty levels, so one workgroup does it all, with barriers
// where a wider kernel would need a dispatch for every level.
#import tess/bisect
#import tess/budget
#import tess/indices
#import tess/store
#import tess/plan

const REFINERS = 256u;
const MAX_LEVELS = 72u;

var<workgroup> queued: atomic<u32>;
var<workgroup> broadcast: u32;

// Hands the first thread's value to all, in a way that the compiler knows to be uniform.
fn agree(thread: u32, value: u32) -> u32 {
    workgroupBarrier();
    if thread == 0u {
        broadcast = value;
    }
    return workgroupUniformLoad(&broadcast);
}

fn enqueue(queue: u32, p: Patch) {
    let index = atomicAdd(&queued, 1u);
    if index < tess_view.block_room {
        store_patch(queue_slot(queue, index), p);
    }
}

fn refine_patch(p: Patch, next_queue: u32) {
    let edge = source_edge(p);
    if !must_part(edge) {
        append_patch(p);
        return;
    }
    if !exceeds(edge, edge.importance.z, tess_threshold()) {
        let index = atomicAdd(&tess_state.blocks, 1u);
        if index < tess_view.block_room {
            store_patch(block_slot(index), p);
        }
        return;
    }
    if !in_frustum(edge.bounds) {
        tally_dropped(edge);
        return;
    }
    tally_parted(edge);
    let halves = bisect(p, edge);
    if source_keeps(halves.first) { enqueue(next_queue, halves.first); } else { tally_dropped(edge); }
    if source_keeps(halves.second) { enqueue(next_queue, halves.second); } else { tally_dropped(edge); }
}

fn start_over(thread: u32, bin: u32, small_roots: u32) {
    for (var i = thread; i < BINS; i += REFINERS) {
        atomicStore(&tess_state.grown[i], 0u);
        atomicStore(&tess_state.dropped[i], 0u);
        atomicStore(&tess_state.parted[i], 0u);
    }
    if thread == 0u {
        tess_state.bin = bin;
        tess_state.scale = threshold_of(bin);
        atomicStore(&tess_state.blocks, 0u);
        atomicStore(&tess_state.patches, small_roots);
        atomicStore(&tess_state.triangles, 0u);
        atomicStore(&tess_state.vertices, 0u);
        atomicStore(&queued, 0u);
    }
    storageBarrier();
    workgroupBarrier();
}

// Refines at one scale of the tolerance, and reports whether the blocks had room.
fn try_scale(thread: u32, bin: u32) -> bool {
    let large_roots = atomicLoad(&tess_state.large_roots);
    start_over(thread, bin, atomicLoad(&tess_state.roots) - large_roots);
    var waiting = agree(thread, large_roots);
    for (var level = 0u; level < MAX_LEVELS; level++) {
        for (var i = thread; i < waiting; i += REFINERS) {
            var p: Patch;
            if level == 0u { p = source_root(indices[i]); } else { p = load_patch(queue_slot(level & 1u, i)); }
            refine_patch(p, (level + 1u) & 1u);
        }
        storageBarrier();
        workgroupBarrier();
        var count = 0u;
        if thread == 0u {
            count = atomicExchange(&queued, 0u);
            if atomicLoad(&tess_state.blocks) > tess_view.block_room {
                count = tess_view.block_room + 1u;
            }
        }
        waiting = agree(thread, count);
        if waiting == 0u || waiting > tess_view.block_room {
            break;
        }
    }
    return waiting == 0u;
}

@compute @workgroup_size(256)
fn refine(@builtin(local_invocation_index) thread: u32) {
    if agree(thread, tess_state.settled) == 0u {
        for (var i = thread; i < BINS; i += REFINERS) {
            fetch_tally(i);
        }
        workgroupBarrier();
        if thread == 0u {
            begin_round();
        }
    }
    let settled = agree(thread, tess_state.settled) != 0u;
    if !settled {
        // Nearly always the first try has room. Otherwise search for the finest scale that has,
        // to within a few bins; `fits` always holds one, and is tried last so that its blocks remain.
        var bin = agree(thread, tess_state.bin);
        var fails = bin;
        var fits = BINS;
        for (var tries = 0u; tries < 11u; tries++) {
            let last = bin == fits;
            if try_scale(thread, bin) {
                fits = bin;
            } else if agree(thread, tess_state.fine) != 0u {
                if thread == 0u { tess_state.fine = 0u; }
                continue;
            } else {
                fails = bin;
            }
            let close = fits - fails <= 4u;
            if last || (close && bin == fits) {
                break;
            }
            bin = select((fails + fits) / 2u, fits, close);
        }
    }
    if thread == 0u {
        let blocks = min(atomicLoad(&tess_state.blocks), tess_view.block_room);
        let groups = 1u + 3u * tess_state.fine;
        dispatches[FAN_DISPATCH] = vec4u(select(blocks, 0u, settled), groups, 1u, 0u);
        // As many patches as the blocks could fan out into.
        plan_dispatch(PATCH_DISPATCH, select(groups_for(min(patch_count() + GROUP * groups * blocks, tess_view.patch_room)), 0u, settled));
    }
}
