// The first kernel of a round. It chooses the round's scale, and then splits the large roots into blocks, whose edge factors
// are at most 64, culling against the frustum at every level.
//
// There are few blocks but up to sixty levels, so one workgroup does it all, breadth first. It has a barrier
// where a wider kernel would need another dispatch.
#import tess/bisect
#import tess/broadcast
#import tess/budget
#import tess/dispatches
#import tess/histogram
#import tess/index_buffer

const SPLIT_ROOTS_THREADS = 256u; // the most that WebGPU's default limits allow

// A step takes at least one level, and two levels use up one of the 30 bits of domain coordinates. Only a source whose importance
// does not fall needs more steps than this, and it is then treated as an overflow.
const MAX_SPLIT_STEPS = 72u;

// The search for a scale at which the blocks fit stops when it is within this many bins.
const SCALE_SEARCH_BINS = 4u;
// A bound on that search's loop. It needs nine tries: the first, seven halvings of the 512 bins, and one to repeat the best.
const MAX_SCALE_SEARCH_TRIES = 11u;

// The lists that a patch can be put in, and their lengths.
const SPLIT_TO_PATCHES = 0u; // small enough to dice
const SPLIT_TO_BLOCKS = 1u;  // for split_blocks
const SPLIT_TO_QUEUE = 2u;   // for the next step
var<workgroup> split_list_lengths: array<atomic<u32>, 3>;

// `queue` counts only for SPLIT_TO_QUEUE. A patch that does not fit is still counted.
fn add_to_split_list(list: u32, queue: u32, p: Patch) {
    let index = atomicAdd(&split_list_lengths[list], 1u);
    if index < select(tess_view.block_capacity, tess_view.patch_capacity, list == SPLIT_TO_PATCHES) {
        store_patch(select(select(queue_slot(queue, index), block_slot(index), list == SPLIT_TO_BLOCKS), index, list == SPLIT_TO_PATCHES), p);
    }
}

// Splits a patch by up to extra_levels + 1 levels, and queues both halves at the last. 2^extra_levels threads call this with the same patch.
// Each follows the path down its bisection tree that the low bits of its lane spell out.
fn split_along_path(start: Patch, lane: u32, extra_levels: u32, next_queue: u32) {
    var p = start;
    for (var levels_left = extra_levels + 1u; levels_left > 0u; levels_left--) {
        let path_bit = (1u << levels_left) >> 2u;
        // Of the lanes that are at the same patch, only the first writes and counts.
        let is_leader = (lane & ((1u << (levels_left - 1u)) - 1u)) == 0u;
        let edge = source_edge(p);
        let can_dice = !too_large_to_dice(edge);
        if can_dice || !too_large_for_block(edge) {
            if is_leader { add_to_split_list(select(SPLIT_TO_BLOCKS, SPLIT_TO_PATCHES, can_dice), 0u, p); }
            return;
        }
        if !in_frustum(edge.bounds) {
            if is_leader { count_discard(edge); }
            return;
        }
        let halves = bisect(p, edge);
        let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
        if is_leader {
            count_split(edge);
            if !all(keeps) { count_discard(edge); }
        }
        if levels_left == 1u {
            if keeps.x { add_to_split_list(SPLIT_TO_QUEUE, next_queue, halves.first); }
            if keeps.y { add_to_split_list(SPLIT_TO_QUEUE, next_queue, halves.second); }
        }
        if (lane & path_bit) == 0u { p = halves.first; } else { p = halves.second; }
        if !source_keeps(p) {
            return;
        }
    }
}

// Sets the scale, and discards all output and counts but the small roots at the start of the list to dice.
fn reset_for_scale(thread: u32, bin: u32) {
    for (var i = thread; i < IMPORTANCE_BINS; i += SPLIT_ROOTS_THREADS) {
        atomicStore(&tess_state.bisections[i], 0u);
        atomicStore(&tess_state.discards[i], 0u);
        atomicStore(&tess_state.splits[i], 0u);
    }
    if thread == 0u {
        tess_state.scale_bin = bin;
        tess_state.scale = bin_threshold(bin);
        atomicStore(&tess_state.triangles, 0u);
        atomicStore(&tess_state.vertices, 0u);
        atomicStore(&split_list_lengths[SPLIT_TO_PATCHES], small_root_count());
        atomicStore(&split_list_lengths[SPLIT_TO_BLOCKS], 0u);
    }
    storageBarrier();
}

const SPLIT_OVERFLOWED = 0xffffffffu;

// Returns the length of a step's queue, or SPLIT_OVERFLOWED if the queue, the blocks or the steps are too many.
fn checked_queue_length(step: u32, queued: u32) -> u32 {
    let overflowed = max(queued, atomicLoad(&split_list_lengths[SPLIT_TO_BLOCKS])) > tess_view.block_capacity;
    return select(queued, SPLIT_OVERFLOWED, overflowed || (queued != 0u && step >= MAX_SPLIT_STEPS));
}

// Splits all large roots at the scale of a bin, and reports whether that ended without an overflow.
fn split_at_scale(thread: u32, bin: u32) -> bool {
    reset_for_scale(thread, bin);
    var queued = broadcast_first(thread, checked_queue_length(0u, atomicLoad(&tess_state.large_roots)));
    // The loop must end on the broadcast value alone. Direct3D's compiler treats whatever the inner loop reads, `step` and
    // uniforms included, as non-uniform afterwards, and would reject the barriers.
    for (var step = 0u; queued != 0u && queued != SPLIT_OVERFLOWED; step++) {
        // While patches are few, the spare threads take them down further levels: a barrier and a trip through memory cost as much as a level.
        let extra_levels = firstLeadingBit(max(SPLIT_ROOTS_THREADS / queued, 1u));
        for (var i = thread >> extra_levels; i < queued; i += SPLIT_ROOTS_THREADS >> extra_levels) {
            var p: Patch;
            if step == 0u { p = source_root(indices[i]); } else { p = load_patch(queue_slot(step & 1u, i)); }
            split_along_path(p, thread, extra_levels, (step + 1u) & 1u);
        }
        storageBarrier();
        workgroupBarrier();
        if thread == 0u {
            send_broadcast(checked_queue_length(step + 1u, atomicExchange(&split_list_lengths[SPLIT_TO_QUEUE], 0u)));
        }
        queued = receive_broadcast();
    }
    return queued == 0u;
}

@compute @workgroup_size(SPLIT_ROOTS_THREADS)
fn split_roots(@builtin(local_invocation_index) thread: u32) {
    if broadcast_first(thread, tess_state.scale_is_final) == 0u {
        for (var i = thread; i < IMPORTANCE_BINS; i += SPLIT_ROOTS_THREADS) {
            load_histogram_bin(i);
        }
        workgroupBarrier();
        if thread == 0u {
            choose_round_scale();
        }
    }
    let scale_is_final = broadcast_first(thread, tess_state.scale_is_final) != 0u;
    if !scale_is_final {
        // The first try nearly always fits. Otherwise a binary search finds the finest scale that does.
        // `fitting_bin` always fits, and is tried last so that its blocks are the ones that remain.
        var bin = broadcast_first(thread, tess_state.scale_bin);
        var failing_bin = bin;
        var fitting_bin = IMPORTANCE_BINS;
        for (var tries = 0u; tries < MAX_SCALE_SEARCH_TRIES; tries++) {
            let last = bin == fitting_bin;
            if split_at_scale(thread, bin) {
                fitting_bin = bin;
            } else {
                failing_bin = bin;
            }
            let close = fitting_bin - failing_bin <= SCALE_SEARCH_BINS;
            if last || (close && bin == fitting_bin) {
                break;
            }
            bin = select((failing_bin + fitting_bin) / 2u, fitting_bin, close);
        }
    }
    // Size the rest of the round. Once the scale is final, no blocks are listed, and both dispatches are empty.
    if thread == 0u {
        let blocks = min(atomicLoad(&split_list_lengths[SPLIT_TO_BLOCKS]), tess_view.block_capacity);
        var batches = 0u;
        if !scale_is_final {
            let patches = atomicLoad(&split_list_lengths[SPLIT_TO_PATCHES]);
            atomicStore(&tess_state.patches, patches);
            // This is an upper bound. On a GPU, workgroups that find no batch cost less than a dispatch of plan_dice.
            batches = plan_batches(min(patches + blocks * MAX_PATCHES_PER_BLOCK, tess_view.patch_capacity));
        }
        tess_state.blocks = blocks;
        plan_dispatch(TESS_BLOCK_DISPATCH, blocks);
        plan_dispatch(TESS_BATCH_DISPATCH, batches);
    }
}
