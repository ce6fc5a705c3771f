// Traces one round of rays from each listed texel, and adds what they find to its accumulator.
//
// RAYS_PER_ROUND rays are cosine-distributed, and find the sky or the radiosity of another texel. If there is an emitter table,
// as many again are shadow rays to texels drawn from it, which is next-event estimation. The two estimates of a texel's source are
// combined by multiple importance sampling, with the balance heuristic (Veach and Guibas 1995).
#import common/math
#import trace/bvh
#import gpuscene/environment/sky

// The roughness at which the sky is read. It spreads small lights in a sky image over about the angle between two rays.
const SKY_BLUR = 0.3;

fn sample_cosine_hemisphere(normal: vec3f, random: vec2f) -> vec3f {
    let tangent = any_tangent(normal);
    let angle = 2.0 * PI * random.y;
    return (tangent * cos(angle) + cross(normal, tangent) * sin(angle)) * sqrt(random.x) + normal * sqrt(1.0 - random.x);
}

// The factor on a texel's source, given the product of the cosines at both ends of the ray. With the balance heuristic,
// the weight times the estimator comes to the same for both kinds of ray.
fn balanced_weight(cosines: f32, distance: f32, emitter_pdf: f32) -> f32 {
    return cosines / (cosines + emitter_pdf * PI * distance * distance);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.count {
        return;
    }
    let index = texel_lists[batch.first + id.x];
    let texel = texels[index];
    let normal = unpack_direction(texel.normal);
    let geometric_normal = unpack_direction(texel.geometric_normal);
    let seed = pcg_hash(texel.atlas_xy ^ pcg_hash(batch.seed));
    var sum = accumulators[index];
    for (var i = 0u; i < select(RAYS_PER_ROUND, 2u * RAYS_PER_ROUND, batch.emitter_table != 0u); i++) {
        let to_emitter = i >= RAYS_PER_ROUND;
        let random = sobol_point(sum.rays + i % RAYS_PER_ROUND, select(seed, ~seed, to_emitter));
        var ray = Ray(texel.position, sample_cosine_hemisphere(normal, random), UNBOUNDED, to_emitter, NO_CHART, pcg_hash(seed + 2u * sum.rays + i));
        // A smooth normal sends some rays into their own triangle. They are mirrored in its plane.
        ray.direction -= geometric_normal * (2.0 * min(dot(ray.direction, geometric_normal), 0.0));

        var radiance = vec3f(0.0);
        if to_emitter {
            let emitter = texel_lists[batch.emitter_table + u32(random.x * f32(EMITTER_TABLE_SIZE))];
            let offset = texels[emitter].position - texel.position;
            let distance = max(length(offset), 1e-12);
            ray.direction = offset / distance;
            let cosines = saturate(dot(ray.direction, normal)) * saturate(-dot(ray.direction, unpack_direction(texels[emitter].geometric_normal)));
            ray.max_distance = select(0.0, distance * (1.0 - INTERSECTION_TOLERANCE), cosines > 0.0);
            radiance = radiosity[emitter].source * unpack_alpha(radiosity[emitter].material) * balanced_weight(max(cosines, 1e-12), distance, radiosity[emitter].pdf);
            radiance = select(vec3f(0.0), radiance, cosines > 0.0);
        }

        let hit = trace_ray(ray);
        var cell = NO_TEXEL;
        if hit.triangle == NO_TRIANGLE {
            radiance = select(environment_radiance(ray.direction, SKY_BLUR), radiance, to_emitter);
        } else {
            radiance = vec3f(0.0); // for an emitter in shadow, and for the back of a one-sided surface
            if !to_emitter && (!hit.is_back || (triangles[hit.triangle].flags & TRIANGLE_TWO_SIDED) != 0u) {
                cell = atlas_cell_of(hit);
            }
        }
        if cell != NO_TEXEL {
            let other = cell & ~SUBSTITUTE;
            let outgoing = radiosity[other];
            let cosines = abs(dot(ray.direction, normal) * dot(ray.direction, unpack_direction(texels[other].geometric_normal)));
            // No shadow ray goes to the cell that a substitute stands in for.
            let weight = balanced_weight(max(cosines, 1e-12), hit.distance, select(0.0, outgoing.pdf, cell == other));
            radiance = outgoing.source * weight + outgoing.indirect * f32(batch.is_final);
        }
        if !to_emitter && batch.is_final == 0u {
            ray_results[index * RAYS_PER_ROUND + i] = cell;
        }
        sum.radiance += radiance;
        sum.moment += (ray.direction - normal * dot(ray.direction, normal)) * dot(radiance, vec3f(LUMINANCE_RED, LUMINANCE_GREEN, LUMINANCE_BLUE));
    }
    sum.rays += RAYS_PER_ROUND;
    accumulators[index] = sum;
}
