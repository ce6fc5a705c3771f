// Adds the first bounce of one lamp, or of the sun, to each texel's source.
#import trace/trace

const INVERSE_PI = 0.31830989;

@compute @workgroup_size(64)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let own = job.first + id.x;
    let texel = texels[own];
    var ray = Ray(texel.position, job.position, 0.5 * FAR, true, NO_CHART, scrambled(texel.place));
    var strength = 1.0;
    if job.range > 0.0 {
        let offset = job.position - texel.position;
        ray.reach = max(length(offset), 1e-6);
        ray.direction = offset / ray.reach;
        let of_range = ray.reach * ray.reach / (job.range * job.range);
        let ease = saturate(1.0 - of_range * of_range);
        let cone = saturate(dot(-ray.direction, job.axis) * job.cone_scale + job.cone_offset);
        // The texel as a disc: however near the lamp, it catches at most half of its light.
        strength = ease * ease * cone * cone / (ray.reach * ray.reach + 0.5 * INVERSE_PI * texel.area);
    }
    strength = strength * saturate(dot(ray.direction, direction_of(texel.normal)));
    ray.reach = select(0.0, ray.reach, strength > 0.0 && job.shadows != 0u);
    if trace(ray).triangle == NO_TRIANGLE {
        glows[own].source += job.color * reflectance_in(glows[own].paint) * (strength * INVERSE_PI);
    }
}
