// Traces a ray through the bounding volume hierarchy that internal/trace/bvh builds.
#import trace/types
#import trace/sampling

const NO_CHART = 0xffffffffu;
const NO_TRIANGLE = 0xffffffffu;
const FAR = 1e30;
const UNBOUNDED = 0.5 * FAR;         // a ray's length; it is under FAR, which marks a box that was missed
const MAX_TRAVERSAL_STEPS = 2048u;   // bounds the time that a ray can take
const INTERSECTION_TOLERANCE = 1e-5; // by which triangles and boxes are enlarged, relatively, so that no ray slips between two

struct Ray {
    origin: vec3f,
    direction: vec3f,
    max_distance: f32, // 0 skips the traversal
    any_hit: bool,     // as for a shadow ray: the hit need not be the nearest
    ignored_chart: u32,
    seed: u32,         // for stochastic transparency
}

struct RayHit {
    triangle: u32, // NO_TRIANGLE for a miss
    distance: f32,
    barycentrics: vec2f, // the weights of the second and third corners
    is_back: bool,
}

// The element of `atlas_cells` for the point and the side that a ray has hit.
fn atlas_cell_of(hit: RayHit) -> u32 {
    let corners = triangles[hit.triangle].atlas_corners;
    let back_offset = bitcast<i32>(triangles[hit.triangle].back_offset);
    let weights = vec3f(1.0 - hit.barycentrics.x - hit.barycentrics.y, hit.barycentrics);
    let steps = mat3x2f(vec2f(unpack_u16x2(corners.x)), vec2f(unpack_u16x2(corners.y)), vec2f(unpack_u16x2(corners.z))) * weights;
    let unwarped = steps / f32(STEPS_PER_TEXEL);
    let in_rectangle = select(unwarped, apply_lightmap_warp(ground_warp, unwarped), (triangles[hit.triangle].flags & TRIANGLE_WARPED) != 0u);
    let side_offset = select(vec2i(0), vec2i((back_offset << 16u) >> 16u, back_offset >> 16u), hit.is_back);
    return atlas_cell(vec2i(unpack_u16x2(triangles[hit.triangle].atlas_origin)) + side_offset + vec2i(in_rectangle));
}

// The any-hit test. A surface with alpha stops a ray with a probability of its texel's alpha.
fn accepts_hit(ray: Ray, hit: RayHit) -> bool {
    let flags = triangles[hit.triangle].flags;
    var alpha = 1.0;
    if (flags & TRIANGLE_HAS_ALPHA) != 0u {
        let cell = atlas_cell_of(hit);
        alpha = select(unpack_alpha(radiosity[select(cell & ~SUBSTITUTE, 0u, cell == NO_TEXEL)].material), 1.0, cell == NO_TEXEL);
    }
    let from_underground = hit.is_back && (flags & TRIANGLE_TERRAIN) != 0u;
    // The distance gives each surface along the ray its own number, which does not depend on the order of the triangles.
    let random = unit_float(pcg_hash(ray.seed ^ (bitcast<u32>(hit.distance) >> 8u)));
    return !from_underground && triangles[hit.triangle].chart != ray.ignored_chart && random < alpha;
}

// The slab test: the distance at which a ray enters a box, or FAR if it misses.
fn intersect_box(box: BvhChild, origin: vec3f, inverse_direction: vec3f, max_distance: f32) -> f32 {
    let a = (box.low - origin) * inverse_direction;
    let b = (box.high - origin) * inverse_direction;
    let entries = min(a, b);
    let exits = max(a, b) * (1.0 + INTERSECTION_TOLERANCE);
    let entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
    return select(FAR, entry, entry <= min(min(exits.x, exits.y), min(exits.z, max_distance)));
}

// A "while-while" traversal (Aila and Laine 2009).
fn trace_ray(ray: Ray) -> RayHit {
    let inverse_direction = 1.0 / select(ray.direction, vec3f(1e-12), abs(ray.direction) < vec3f(1e-12));
    var nearest = RayHit(NO_TRIANGLE, ray.max_distance, vec2f(0.0), false);
    var stack: array<u32, BVH_MAX_DEPTH>;
    var depth = 0u;
    var next = 0u;
    var steps = select(MAX_TRAVERSAL_STEPS, 0u, ray.max_distance > 0.0);
    for (; steps < MAX_TRAVERSAL_STEPS; steps++) {
        // Descend to a leaf, nearer child first. If both are missed and the stack is empty, `next` becomes an empty leaf.
        for (; (next & BVH_LEAF) == 0u && steps < MAX_TRAVERSAL_STEPS; steps++) {
            let children = bvh_nodes[next];
            let first = intersect_box(children[0], ray.origin, inverse_direction, nearest.distance);
            let second = intersect_box(children[1], ray.origin, inverse_direction, nearest.distance);
            next = select(children[0].reference, children[1].reference, second < first);
            if max(first, second) < FAR {
                stack[depth] = select(children[1].reference, children[0].reference, second < first);
                depth++;
            } else if min(first, second) == FAR {
                next = select(BVH_LEAF, stack[max(depth, 1u) - 1u], depth > 0u);
                depth = max(depth, 1u) - 1u;
            }
        }
        for (var k = 0u; k < select(0u, next & ((1u << BVH_COUNT_BITS) - 1u), (next & BVH_LEAF) != 0u); k++) {
            // Möller and Trumbore 1997.
            let index = ((next & ~BVH_LEAF) >> BVH_COUNT_BITS) + k;
            let ab = triangles[index].ab;
            let ac = triangles[index].ac;
            let offset = ray.origin - triangles[index].a;
            let p = cross(ray.direction, ac);
            let q = cross(offset, ab);
            let det = dot(ab, p);
            let uvt = vec3f(dot(offset, p), dot(ray.direction, q), dot(ac, q)) / select(det, 1.0, det == 0.0);
            let inside = min(min(uvt.x, uvt.y), 1.0 - uvt.x - uvt.y) > -INTERSECTION_TOLERANCE;
            let hit = RayHit(index, uvt.z, uvt.xy, det < 0.0);
            if inside && det != 0.0 && uvt.z > 0.0 && uvt.z < nearest.distance {
                if accepts_hit(ray, hit) {
                    nearest = hit;
                }
            }
        }
        if depth == 0u || (ray.any_hit && nearest.triangle != NO_TRIANGLE) {
            break;
        }
        depth--;
        next = stack[depth];
    }
    return nearest;
}
