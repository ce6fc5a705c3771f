// One more bounce, along the rays that a round has already traced. It takes two kernels, so that every texel
// reads the bounce before. `lean` is free until the final gather, and carries the light between them.
#import trace/types

@compute @workgroup_size(64)
fn receive(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    var light = sums[id.x].light;
    for (var i = 0u; i < ROUND; i++) {
        let entry = landings[id.x * ROUND + i];
        if entry != NO_TEXEL {
            light += glows[entry & ~BORROWED].bounced;
        }
    }
    sums[id.x].lean = light / f32(ROUND);
}

@compute @workgroup_size(64)
fn send(@builtin(global_invocation_id) id: vec3u) {
    if id.x < job.count {
        glows[id.x].bounced = sums[id.x].lean * reflectance_in(glows[id.x].paint);
    }
}
