// Refine: bisects root patches into blocks, whose edge factors are at most 64, culling at every level.
//
// There are few blocks but up to sixty levels, so one workgroup does it all, with barriers
// where a wider kernel would need a dispatch for every level.
#import tess/agree
#import tess/bisect
#import tess/budget
#import tess/indices
#import tess/plan

const REFINERS = 256u;
const MAX_STEPS = 72u;

// The lengths of the lists that a patch can end up in.
const PATCHES = 0u;
const BLOCKS = 1u;
const QUEUE = 2u;
var<workgroup> lengths: array<atomic<u32>, 3>;

fn list_patch(list: u32, queue: u32, p: Patch) {
    let index = atomicAdd(&lengths[list], 1u);
    if index < select(tess_view.block_room, tess_view.patch_room, list == PATCHES) {
        store_patch(select(select(queue_slot(queue, index), block_slot(index), list == BLOCKS), index, list == PATCHES), p);
    }
}

// Takes a patch down some levels, as one of 2^spread lanes that share out its paths. The last level queues both halves.
fn refine_patch(start: Patch, lane: u32, spread: u32, next_queue: u32) {
    var p = start;
    for (var below = spread + 1u; below > 0u; below--) {
        let turn = (1u << below) >> 2u;
        let speaks = (lane & ((1u << (below - 1u)) - 1u)) == 0u; // for the lanes that share the patch
        let edge = source_edge(p);
        let is_patch = !must_part(edge);
        if is_patch || !exceeds(edge, edge.importance.z, tess_threshold()) {
            if speaks { list_patch(select(BLOCKS, PATCHES, is_patch), 0u, p); }
            return;
        }
        if !in_frustum(edge.bounds) {
            if speaks { tally_dropped(edge); }
            return;
        }
        let halves = bisect(p, edge);
        let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
        if speaks {
            tally_parted(edge);
            if !all(keeps) { tally_dropped(edge); }
        }
        if below == 1u {
            if keeps.x { list_patch(QUEUE, next_queue, halves.first); }
            if keeps.y { list_patch(QUEUE, next_queue, halves.second); }
        }
        if (lane & turn) == 0u { p = halves.first; } else { p = halves.second; }
        if !source_keeps(p) {
            return;
        }
    }
}

fn start_over(thread: u32, bin: u32) {
    for (var i = thread; i < BINS; i += REFINERS) {
        atomicStore(&tess_state.grown[i], 0u);
        atomicStore(&tess_state.dropped[i], 0u);
        atomicStore(&tess_state.parted[i], 0u);
    }
    if thread == 0u {
        tess_state.bin = bin;
        tess_state.scale = threshold_of(bin);
        atomicStore(&tess_state.triangles, 0u);
        atomicStore(&tess_state.vertices, 0u);
        atomicStore(&lengths[PATCHES], small_roots());
        atomicStore(&lengths[BLOCKS], 0u);
    }
    storageBarrier();
}

const NO_ROOM = 0xffffffffu;

// Returns the length of the queue for a step, or NO_ROOM if that step is not to be taken.
fn queued_for(step: u32, queued: u32) -> u32 {
    let overflowed = max(queued, atomicLoad(&lengths[BLOCKS])) > tess_view.block_room;
    return select(queued, NO_ROOM, overflowed || (queued != 0u && step >= MAX_STEPS));
}

// Refines at one scale of the tolerance, and reports whether the blocks had room.
fn try_scale(thread: u32, bin: u32) -> bool {
    start_over(thread, bin);
    var waiting = agree(thread, queued_for(0u, atomicLoad(&tess_state.large_roots)));
    // The loop ends by the broadcast value alone. Direct3D's compiler takes whatever the inner loop reads, `step` and
    // uniforms included, to differ between threads afterwards, and would refuse the barriers.
    for (var step = 0u; waiting != 0u && waiting != NO_ROOM; step++) {
        // While patches are few, the idle threads go on ahead: a barrier and a trip through memory cost as much as a level.
        let spread = firstLeadingBit(max(REFINERS / waiting, 1u));
        for (var i = thread >> spread; i < waiting; i += REFINERS >> spread) {
            var p: Patch;
            if step == 0u { p = source_root(indices[i]); } else { p = load_patch(queue_slot(step & 1u, i)); }
            refine_patch(p, thread, spread, (step + 1u) & 1u);
        }
        storageBarrier();
        workgroupBarrier();
        if thread == 0u {
            offer(queued_for(step + 1u, atomicExchange(&lengths[QUEUE], 0u)));
        }
        waiting = take_offer();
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
        let blocks = min(atomicLoad(&lengths[BLOCKS]), tess_view.block_room);
        var batches = 0u;
        if !settled {
            let patches = atomicLoad(&lengths[PATCHES]);
            atomicStore(&tess_state.patches, patches);
            // Workgroups that find no batch cost less than a dispatch to count the patches would.
            batches = plan_batches(min(patches + blocks * GROUP, tess_view.patch_room));
        }
        tess_state.blocks = blocks;
        plan_dispatch(FAN_DISPATCH, blocks);
        plan_dispatch(BATCH_DISPATCH, batches);
    }
}
