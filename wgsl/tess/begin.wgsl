// Begin: empties the counts. A kernel does so, since clearing a buffer would end the compute pass.
#import tess/cull

fn begin_attempt(bin: u32) {
    tess_state.scale = 1.0;
    tess_state.bin = bin;
    tess_state.next_bin = bin;
    tess_state.settled = 0u;
    tess_state.rounds = 0u;
    atomicStore(&tess_state.roots, 0u);
    atomicStore(&tess_state.large_roots, 0u);
    atomicStore(&tess_state.small_roots, 0u);
    atomicStore(&tess_state.whole_roots, 0u);
    atomicStore(&draw.groups, 0u);
    atomicStore(&draw.index_count, 0u);
}

@compute @workgroup_size(1)
fn begin() {
    begin_attempt(tess_state.remembered[tess_view.memory]);
    tess_state.allowance = 0u;
    tess_state.attempt = 0u;
    tess_state.too_few = 0u;
    tess_state.too_many = 0u;
    tess_state.finished = 0u;
    atomicStore(&tess_state.patches, 0u);
    atomicStore(&tess_state.triangles, 0u);
    atomicStore(&tess_state.vertices, 0u);
}
