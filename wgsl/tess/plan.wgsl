// Planning: single threads that size the wide dispatches.
#import tess/batches

@group(0) @binding(6) var<storage, read_write> dispatches: array<vec4u>;

const FAN_DISPATCH = 0u;
const BATCH_DISPATCH = 1u;
const PATCH_DISPATCH = 2u;
const VERTEX_DISPATCH = 3u;

fn plan_dispatch(which: u32, workgroups: u32) {
    dispatches[which] = vec4u(workgroups, 1u, 1u, 0u);
}

fn groups_for(threads: u32) -> u32 {
    return (threads + GROUP - 1u) / GROUP;
}

@compute @workgroup_size(1)
fn plan_dice() {
    plan_dispatch(BATCH_DISPATCH, plan_batches(patch_count()) * (1u - tess_state.settled));
}

@compute @workgroup_size(1)
fn plan_cull() {
    plan_dispatch(BATCH_DISPATCH, plan_batches(patch_count()));
}

@compute @workgroup_size(1)
fn plan_place() {
    tess_state.settled = 1u;
    tess_state.remembered[tess_view.memory] = select(0u, tess_state.next_bin, tess_view.memory != 0u);
    tess_state.vertices_to_place = min(atomicLoad(&tess_state.vertices), tess_view.vertex_room);
    let due = 1u - tess_state.finished;
    plan_dispatch(BATCH_DISPATCH, plan_batches(patch_count()) * due);
    plan_dispatch(PATCH_DISPATCH, groups_for(patch_count()) * due);
    plan_dispatch(VERTEX_DISPATCH, groups_for(tess_state.vertices_to_place) * due);
}
