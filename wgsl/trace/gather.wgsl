// A round of rays from each listed texel. Some go out by the cosine, and find the sky or what another texel gives off.
// If there are bright texels, as many are aimed at those, and the two kinds share their light by the balance
// heuristic (Veach and Guibas 1995).
#import trace/trace
#import gpuscene/environment/sky

// Small lights in a photographed sky are spread over about the angle between two rays.
const SKY_BLUR = 0.3;
const LUMINANCE = vec3f(0.2126, 0.7152, 0.0722);

fn cosine_direction(normal: vec3f, random: vec2f) -> vec3f {
    let right = normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(normal.x) > 0.7)));
    let angle = 2.0 * PI * random.y;
    return (right * cos(angle) + cross(normal, right) * sin(angle)) * sqrt(random.x) + normal * sqrt(1.0 - random.x);
}

// The share of a texel's source that a ray of either kind counts.
fn balance(cosines: f32, distance: f32, chance: f32) -> f32 {
    return cosines / (cosines + chance * PI * distance * distance);
}

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let own = lists[job.first + id.x];
    let texel = texels[own];
    let normal = direction_of(texel.normal);
    let plane = direction_of(texel.plane);
    let seed = scrambled(texel.place ^ scrambled(job.seed));
    var sum = sums[own];
    for (var i = 0u; i < select(ROUND, 2u * ROUND, job.aims != 0u); i++) {
        let aimed = i >= ROUND;
        let index = sum.rays + i % ROUND;
        let random = sobol_point(index, select(seed, ~seed, aimed));
        var ray = Ray(texel.position, cosine_direction(normal, random), 0.5 * FAR, aimed, NO_CHART, scrambled(seed + 2u * sum.rays + i));
        // A smooth normal sends some rays into its own flat triangle.
        ray.direction -= plane * (2.0 * min(dot(ray.direction, plane), 0.0));

        var light = vec3f(0.0);
        for (var left = aimed; left; left = false) {
            let chosen = lists[job.aims + u32(random.x * f32(AIMS))];
            let offset = texels[chosen].position - texel.position;
            let distance = max(length(offset), 1e-12);
            ray.direction = offset / distance;
            let cosines = saturate(dot(ray.direction, normal)) * saturate(-dot(ray.direction, direction_of(texels[chosen].plane)));
            ray.reach = select(0.0, distance * (1.0 - OVERLAP), cosines > 0.0);
            light = glows[chosen].source * unpack4x8unorm(glows[chosen].paint).a * balance(max(cosines, 1e-12), distance, glows[chosen].chance);
            light = select(vec3f(0.0), light, cosines > 0.0);
        }

        let landing = trace(ray);
        var entry = NO_TEXEL;
        if landing.triangle == NO_TRIANGLE {
            light = select(environment_radiance(ray.direction, SKY_BLUR), light, aimed);
        } else {
            light = vec3f(0.0); // the back of a one-sided surface is black
            if !aimed && (!landing.back || (triangles[landing.triangle].flags & TWO_SIDED) != 0u) {
                entry = entry_of(landing);
            }
        }
        if entry != NO_TEXEL {
            let there = entry & ~BORROWED;
            let glow = glows[there];
            let cosines = abs(dot(ray.direction, normal) * dot(ray.direction, direction_of(texels[there].plane)));
            let share = balance(max(cosines, 1e-12), landing.distance, select(0.0, glow.chance, entry == there));
            light = glow.source * share + glow.bounced * f32(job.is_final);
        }
        if !aimed && job.is_final == 0u {
            landings[own * ROUND + i] = entry;
        }
        sum.light += light;
        sum.lean += (ray.direction - normal * dot(ray.direction, normal)) * dot(light, LUMINANCE);
    }
    sum.rays += ROUND;
    sums[own] = sum;
}
