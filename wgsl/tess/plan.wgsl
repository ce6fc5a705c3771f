// Planning: single threads that size the wide dispatches and hold the work to the budget.
#import tess/bisect
#import tess/store

@group(0) @binding(6) var<storage, read_write> dispatches: array<vec4u>;

const FAN_DISPATCH = 0u;
const PATCH_DISPATCH = 1u;
const VERTEX_DISPATCH = 2u;
const ROOT_DISPATCH = 3u;

fn plan_dispatch(which: u32, workgroups: u32) {
    dispatches[which] = vec4u(workgroups, 1u, 1u, 0u);
}

fn groups_for(threads: u32) -> u32 {
    return (threads + GROUP - 1u) / GROUP;
}

@compute @workgroup_size(1)
fn plan_round() {
    if tess_state.settled == 0u && tess_state.counted != 0u {
        check_budget();
    }
    tess_state.counted = 1u;
    let settled = tess_state.settled != 0u;
    plan_dispatch(ROOT_DISPATCH, select(groups_for(tess_view.roots), 0u, settled));
    if !settled {
        tess_state.scale = threshold_of(tess_state.bin);
        atomicStore(&tess_state.roots, 0u);
        atomicStore(&tess_state.large_roots, 0u);
        atomicStore(&tess_state.patches, 0u);
        atomicStore(&tess_state.triangles, 0u);
        atomicStore(&tess_state.vertices, 0u);
    }
}

@compute @workgroup_size(1)
fn plan_count() {
    plan_dispatch(PATCH_DISPATCH, select(groups_for(patch_count()), 0u, tess_state.settled != 0u));
}

// Root patches are drawn whatever the budget.
fn allowance() -> u32 {
    return max(max(tess_view.budget, tess_state.allowance), atomicLoad(&tess_state.roots));
}

// A bisection happens at every scale below its importance, so the tallies give the counts at all coarser
// scales at once. Returns the finest that fits, leaving a little, since
// a mesh bisects its edges in another order at another scale.
fn finest_scale_that_fits() -> u32 {
    let roots = atomicLoad(&tess_state.roots);
    var grown = 0u;
    var dropped = 0u;
    var patches = roots;
    var bin = BINS;
    for (; bin > tess_state.bin + 1u; bin--) {
        grown += atomicLoad(&tess_state.grown[bin - 1u]);
        dropped += atomicLoad(&tess_state.dropped[bin - 1u]);
        patches += atomicLoad(&tess_state.parted[bin - 1u]);
        // A patch has three vertices, and every bisection that makes no patch adds one.
        let needs = vec3u(roots + grown - dropped, 2u * patches + roots + grown, patches);
        if any(needs + needs / 48u > vec3u(allowance(), tess_view.vertex_room, tess_view.patch_room)) {
            break;
        }
    }
    return bin;
}

// Settles on the last round's scale if it fits, and otherwise picks the next.
fn check_budget() {
    let fits = atomicLoad(&tess_state.triangles) <= allowance()
        && atomicLoad(&tess_state.vertices) <= tess_view.vertex_room
        && atomicLoad(&tess_state.patches) <= tess_view.patch_room;
    if fits {
        tess_state.settled = 1u;
    } else {
        tess_state.bin = finest_scale_that_fits();
    }
}

@compute @workgroup_size(1)
fn plan_cull() {
    plan_dispatch(PATCH_DISPATCH, groups_for(patch_count()));
}

@compute @workgroup_size(1)
fn plan_emit() {
    tess_state.settled = 1u;
    tess_state.emitting = 1u;
    let threads = vec2u(patch_count(), min(atomicLoad(&tess_state.vertices), tess_view.vertex_room)) * (1u - tess_state.finished);
    plan_dispatch(PATCH_DISPATCH, groups_for(threads.x));
    plan_dispatch(VERTEX_DISPATCH, groups_for(threads.y));
}
