// Planning: single threads that size the wide dispatches.
#import tess/store

@group(0) @binding(6) var<storage, read_write> dispatches: array<vec4u>;

const FAN_DISPATCH = 0u;
const PATCH_DISPATCH = 1u;
const VERTEX_DISPATCH = 2u;

fn plan_dispatch(which: u32, workgroups: u32) {
    dispatches[which] = vec4u(workgroups, 1u, 1u, 0u);
}

fn groups_for(threads: u32) -> u32 {
    return (threads + GROUP - 1u) / GROUP;
}

@compute @workgroup_size(1)
fn plan_cull() {
    plan_dispatch(PATCH_DISPATCH, groups_for(patch_count()));
}

@compute @workgroup_size(1)
fn plan_place() {
    tess_state.settled = 1u;
    let threads = vec2u(patch_count(), min(atomicLoad(&tess_state.vertices), tess_view.vertex_room)) * (1u - tess_state.finished);
    plan_dispatch(PATCH_DISPATCH, groups_for(threads.x));
    plan_dispatch(VERTEX_DISPATCH, groups_for(threads.y));
}
