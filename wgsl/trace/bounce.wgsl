// One bounce of light along the rays that a gather has recorded, with no tracing: a Jacobi iteration of radiosity.
// It takes two kernels, so that every texel reads the previous bounce. Between them the incident light is kept in the
// accumulator's `moment`, which only the final gather needs.
#import trace/types

@compute @workgroup_size(WORKGROUP_SIZE)
fn collect_bounce(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.count {
        return;
    }
    var radiance = accumulators[id.x].radiance;
    for (var i = 0u; i < RAYS_PER_ROUND; i++) {
        let cell = ray_results[id.x * RAYS_PER_ROUND + i];
        if cell != NO_TEXEL {
            radiance += radiosity[cell & ~SUBSTITUTE].indirect;
        }
    }
    accumulators[id.x].moment = radiance / f32(RAYS_PER_ROUND);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn reflect_bounce(@builtin(global_invocation_id) id: vec3u) {
    if id.x < batch.count {
        radiosity[id.x].indirect = accumulators[id.x].moment * unpack_reflectance(radiosity[id.x].material);
    }
}
