// Adds to each texel's source the direct light that it reflects from one light, or from the sun.
#import trace/bvh

const INVERSE_PI = 0.31830989;

@compute @workgroup_size(WORKGROUP_SIZE)
fn direct(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.count {
        return;
    }
    let index = batch.first + id.x;
    let texel = texels[index];
    var ray = Ray(texel.position, batch.light_position, UNBOUNDED, true, NO_CHART, pcg_hash(texel.atlas_xy));
    var attenuation = 1.0;
    if batch.light_range > 0.0 {
        let offset = batch.light_position - texel.position;
        ray.max_distance = max(length(offset), 1e-6);
        ray.direction = offset / ray.max_distance;
        // The renderer's falloff: the inverse square, windowed to end at the light's range (Karis 2013).
        let ratio_squared = ray.max_distance * ray.max_distance / (batch.light_range * batch.light_range);
        let window = saturate(1.0 - ratio_squared * ratio_squared);
        let cone = saturate(dot(-ray.direction, batch.cone_axis) * batch.cone_scale + batch.cone_offset);
        // The last term treats the texel as a disc, which catches at most half of a light however near it is.
        attenuation = window * window * cone * cone / (ray.max_distance * ray.max_distance + 0.5 * INVERSE_PI * texel.area);
    }
    attenuation = attenuation * saturate(dot(ray.direction, unpack_direction(texel.normal)));
    ray.max_distance = select(0.0, ray.max_distance, attenuation > 0.0 && batch.light_shadows != 0u);
    if trace_ray(ray).triangle == NO_TRIANGLE {
        radiosity[index].source += batch.light_color * unpack_reflectance(radiosity[index].material) * (attenuation * INVERSE_PI);
    }
}
