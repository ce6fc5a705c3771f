// One workgroup finds the finest level at which the histogram's count fits a limit, and empties the histogram.
#import render/cut/cells

// A share of the budget up to this is kept for what the previous frame hid.
const MAX_PUT_OFF = 0.2;

// Returns the finest level from `first` on that fits, as do all above it, and the count there.
fn finest_fit(first: u32, limit: u32) -> vec2u {
    var found = vec2u(COARSEST, atomicLoad(&group_histogram[LEVELS]));
    var fits = true;
    for (var level = COARSEST; level > first && fits; level--) {
        let count = found.y + atomicLoad(&group_histogram[level]);
        fits = count <= limit;
        found = select(found, vec2u(level - 1u, count), fits);
    }
    return found;
}

fn choose_cut() {
    let budget = cut.settings.budget;
    var room = cut.room;
    var kept_back = 0u;
    if !is_second_phase() {
        room = budget - min(atomicLoad(&tree.emitted), budget - budget / LEAST_SHARE);
        kept_back = min(atomicLoad(&cut.counts[PUT_OFF]), u32(MAX_PUT_OFF * f32(room)));
    }
    // The least triangles are drawn whatever the budget, and a few more, since the very coarsest level saves next to nothing.
    let least = atomicLoad(&group_histogram[LEVELS]);
    let found = finest_fit(max(cut.first_level, atomicLoad(&cut.counts[OVERFLOW_LEVEL])), max(room - kept_back, least + least / 4u));
    cut.level = found.x;
    cut.first_level = found.x;
    cut.room = room - min(found.y, room);
    // The second phase is coarser only for a frame, and only in what has just come into view.
    if !is_second_phase() {
        tree.cut_scale = max(tree.scale * cut.settings.least_scale, max(scale_of(found.x), THINNED_RADIUS * scale_of(cut.thinning)));
    }
    atomicStore(&cut.counts[CELLS], 0u);
    atomicStore(&cut.counts[PACKETS], 0u);
    for (var i = QUEUED; i < CUT_COUNTS; i++) {
        atomicStore(&cut.counts[i], 0u);
    }
}

@compute @workgroup_size(CUT_THREADS)
fn choose(@builtin(local_invocation_index) thread: u32) {
    for (var i = thread + 1u; i <= LEVELS; i += CUT_THREADS) {
        atomicStore(&group_histogram[i], atomicExchange(&cut.histogram[i], 0u));
    }
    workgroupBarrier();
    if thread == 0u {
        if this_step.round_number == CHOOSE_THINNING {
            cut.thinning = finest_fit(0u, FULL_LOAD).x;
        } else if this_step.round_number == CHOOSE_FIRST_LEVEL {
            cut.first_level = finest_fit(0u, cut.settings.estimate_limit).x;
        } else {
            choose_cut();
        }
    }
}
