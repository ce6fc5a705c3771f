// Rays through the hierarchy that internal/trace/bvh builds.
#import trace/types
#import trace/random

const LEAF = 0x80000000u;
const NO_CHART = 0xffffffffu;
const NO_TRIANGLE = 0xffffffffu;
const FAR = 1e30;
const MOST_STEPS = 2048u;
const OVERLAP = 1e-5; // of neighbouring triangles, so that no ray slips between them

struct Ray {
    origin: vec3f,
    direction: vec3f,
    reach: f32,
    any_will_do: bool,
    ignored: u32, // a chart
    seed: u32,    // for passing through what is partly there
}

struct Landing {
    triangle: u32,
    distance: f32,
    weights: vec2f, // of its second and third corners
    back: bool,
}

// The entry of `texel_at` for a point of a triangle.
fn entry_of(landing: Landing) -> u32 {
    let corners = triangles[landing.triangle].corners;
    let behind = bitcast<i32>(triangles[landing.triangle].behind);
    let weights = vec3f(1.0 - landing.weights.x - landing.weights.y, landing.weights);
    let steps = mat3x2f(vec2f(halves_of(corners.x)), vec2f(halves_of(corners.y)), vec2f(halves_of(corners.z))) * weights;
    let even = steps / f32(STEPS);
    let within = select(even, apply_lightmap_warp(focus, even), (triangles[landing.triangle].flags & FOCUSED) != 0u);
    let side = select(vec2i(0), vec2i((behind << 16u) >> 16u, behind >> 16u), landing.back);
    return entry_at(vec2i(halves_of(triangles[landing.triangle].start)) + side + vec2i(within));
}

fn stops(ray: Ray, landing: Landing) -> bool {
    let flags = triangles[landing.triangle].flags;
    var alpha = 1.0;
    for (var left = flags & SEE_THROUGH; left != 0u; left = 0u) {
        let entry = entry_of(landing);
        alpha = select(unpack4x8unorm(glows[select(entry & ~BORROWED, 0u, entry == NO_TEXEL)].paint).a, 1.0, entry == NO_TEXEL);
    }
    let buried = landing.back && (flags & GROUND) != 0u;
    // The distance tells surfaces apart, whatever order their triangles came in.
    let luck = fraction_of(scrambled(ray.seed ^ (bitcast<u32>(landing.distance) >> 8u)));
    return !buried && triangles[landing.triangle].chart != ray.ignored && luck < alpha;
}

// The distance at which a ray enters a box, or FAR.
fn entering(child: Child, origin: vec3f, inverse: vec3f, reach: f32) -> f32 {
    let a = (child.low - origin) * inverse;
    let b = (child.high - origin) * inverse;
    let starts = min(a, b);
    let ends = max(a, b) * (1.0 + OVERLAP);
    let start = max(max(starts.x, starts.y), max(starts.z, 0.0));
    return select(FAR, start, start <= min(min(ends.x, ends.y), min(ends.z, reach)));
}

fn trace(ray: Ray) -> Landing {
    let inverse = 1.0 / select(ray.direction, vec3f(1e-12), abs(ray.direction) < vec3f(1e-12));
    var nearest = Landing(NO_TRIANGLE, ray.reach, vec2f(0.0), false);
    var stack: array<u32, MAX_DEPTH>;
    var depth = 0u;
    var next = 0u;
    var steps = select(MOST_STEPS, 0u, ray.reach > 0.0);
    for (; steps < MOST_STEPS; steps++) {
        // Down to a leaf, by the nearer child. An empty leaf stands for a dead end with nothing left to try.
        for (; (next & LEAF) == 0u && steps < MOST_STEPS; steps++) {
            let children = nodes[next];
            let first = entering(children[0], ray.origin, inverse, nearest.distance);
            let second = entering(children[1], ray.origin, inverse, nearest.distance);
            next = select(children[0].reference, children[1].reference, second < first);
            if max(first, second) < FAR {
                stack[depth] = select(children[1].reference, children[0].reference, second < first);
                depth++;
            } else if min(first, second) == FAR {
                next = select(LEAF, stack[max(depth, 1u) - 1u], depth > 0u);
                depth = max(depth, 1u) - 1u;
            }
        }
        for (var k = 0u; k < select(0u, next & 7u, (next & LEAF) != 0u); k++) {
            // Möller and Trumbore 1997.
            let index = ((next & ~LEAF) >> 3u) + k;
            let ab = triangles[index].ab;
            let ac = triangles[index].ac;
            let offset = ray.origin - triangles[index].a;
            let p = cross(ray.direction, ac);
            let q = cross(offset, ab);
            let volume = dot(ab, p);
            let found = vec3f(dot(offset, p), dot(ray.direction, q), dot(ac, q)) / select(volume, 1.0, volume == 0.0);
            let inside = min(min(found.x, found.y), 1.0 - found.x - found.y) > -OVERLAP;
            let landing = Landing(index, found.z, found.xy, volume < 0.0);
            if inside && volume != 0.0 && found.z > 0.0 && found.z < nearest.distance {
                if stops(ray, landing) {
                    nearest = landing;
                }
            }
        }
        if depth == 0u || (ray.any_will_do && nearest.triangle != NO_TRIANGLE) {
            break;
        }
        depth--;
        next = stack[depth];
    }
    return nearest;
}
