// The exact parallax mode: a traversal of a maximum mipmap (Tevs et al. 2008), down to the bilinear patches between texels.
//
// A blend of heights is never above its highest tap, so where several taps blend, the ray traverses all their mipmaps at once.
#import gpuscene/material/relief_ray

// A texel of level 0 holds the greatest of the four heights around a patch, less 0.5. Patch 0 starts at the centre of height texel 0.
// The maximum mipmap is the map after its heights. `cell` is a whole number, within the level's `cells`.
fn max_height_at(layer: u32, cell: vec2f, cells: vec2f, level: u32) -> f32 {
    let map = height_map_of(layer + (1u << LAYER_BITS));
    let at = locate_height(map, (cell + 0.5) / cells, f32(level));
    return textureLoad(height_maps, vec2u(select(cell, at.uv * map.array_size, map.packed)), at.layer, i32(at.mip)).r + 0.5;
}

fn last_mip(size: vec2f) -> u32 {
    return u32(log2(max(size.x, size.y) + 0.5));
}

// The traversal's limit. Its last EXACT_FALLBACK_ITERATIONS cover the rest of the ray in equal steps, so that it always ends.
const EXACT_MAX_ITERATIONS = 768u;
const EXACT_FALLBACK_ITERATIONS = 128u;
// A ray that is this near to the far edge of a cell, in texels, counts as in the next cell. Otherwise rounding could stall it.
const CELL_EPSILON = 0.002;
// The same for the triangles between hexagons' centres, as a fraction of their side.
const HEX_EPSILON = 1e-3;
// The most that the base's normal may turn in one step, in radians, since turning brings in projections that were not bounded.
const MAX_TURN_PER_STEP = 0.03;
// On displaced geometry the search covers this many times the error allowed, since a peak may be off by twice that error.
const EXACT_ERROR_MARGIN = 3.0;
// The floor on the sine of a ray's angle to the base, which bounds the search's length. It is empirical, and lower than
// the other modes' MIN_SINE_DISPLACED, so that grazing rays search farther.
const EXACT_MIN_SINE = 0.1;

// For the next `length` metres of a ray, the true surface is no higher than `height`.
struct HeightBound {
    height: f32,
    length: f32,
    taps: u32, // how many were bounded
}

// The least t at which a coordinate of at + rate * t passes an integer. Those within epsilon count as passed.
fn distance_to_integer(at: vec3f, rate: vec3f, epsilon: vec3f) -> f32 {
    let ahead = select(-at, at, rate > vec3f(0.0));
    let t = (floor(ahead + epsilon) + 1.0 - ahead) / max(abs(rate), vec3f(1e-20));
    return min(t.x, min(t.y, t.z));
}

// Bounds the surface from t to where the ray first leaves a cell of some level, in any tap of any projection and material.
fn height_bound(ray: ReliefRay, t: f32, level: u32) -> HeightBound {
    let here = point_on_ray(ray, t);
    let velocity = ray.position[1] + 2.0 * t * ray.position[2];
    var bound = HeightBound(-1e30, MAX_TURN_PER_STEP / max(length(ray.normal[1]), 1e-20), 0u);
    for (var i = 0u; i < material_count(ray.blend); i++) {
        let m = material_in(ray.blend.materials[i], ray.space);
        for (var axes = positive_mask(facing_weights(m, here.normal)); axes != 0u; axes &= axes - 1u) {
            let p = projection(firstTrailingBit(axes), here.normal);
            let layer = projected_layer(m, p);
            let size = height_size(layer);
            let own_level = select(level, min(level, last_mip(size)), PACKED_HEIGHTS);
            let cells = max(floor(size / f32(1u << own_level)), vec2f(1.0));
            let epsilon = CELL_EPSILON * cells / size;
            let uv = projected_uv(m, p, here.position);
            let uv_rate = projected_offset(m, p, velocity);
#if HEX_OR_BIPLANAR
            // The taps change at each edge of the triangle between three hexagons' centres.
            let skewed = hex_skewed(m, uv);
            let skewed_rate = hex_skewed(m, uv_rate);
            let to_edge = distance_to_integer(vec3f(skewed, skewed.x + skewed.y), vec3f(skewed_rate, skewed_rate.x + skewed_rate.y), vec3f(0.0));
            bound.length = min(bound.length, to_edge + HEX_EPSILON / max(length(skewed_rate), 1e-20));
#endif
            // At the map's border, mirrored UVs reverse and clamped UVs stop.
            let border_rate = select(uv_rate, vec2f(0.0), m.wrap == vec2u(WRAP_REPEAT));
            let to_border = distance_to_integer(uv.xyx, border_rate.xyx, vec3f(0.0));
            bound.length = min(bound.length, to_border + CELL_EPSILON / max(length(border_rate * size), 1e-20));
            let clamped = select(vec2f(0.0), abs(uv - saturate(uv)), m.wrap == vec2u(WRAP_CLAMP)) > vec2f(0.0);
            for (var k = 0u; k < tap_count(m); k++) {
                let tap = map_tap(m, uv, k, 0.0, vec2f(1e20)); // with no margin at the border
                let at = (tap.uv - 0.5 / size) * cells;
                let rate = (tap.jacobian * select(uv_rate, vec2f(0.0), clamped)) * cells;
                let cell = select(ceil(at - epsilon) - 1.0, floor(at + epsilon), rate > vec2f(0.0));
                let max_height = max_height_at(layer, cell - cells * floor((cell + 0.5) / cells), cells, own_level);
                let flat = (layer & LAYER_NO_HEIGHTS) != 0u;
                bound.height = max(bound.height, select((max_height - m.midlevel) * m.relief, 0.0, flat));
                bound.length = min(bound.length, select(distance_to_integer(at.xyx, rate.xyx, epsilon.xyx), 1e30, flat || m.relief == 0.0));
                bound.taps++;
            }
        }
    }
    return bound;
}

// Along a ray, the clearance above a bilinear patch is a parabola. Given its values at 0, 1/2 and 1,
// this returns where it falls through zero. The result is above 1 if that is not within the step.
fn parabola_root(clearances: vec3f) -> f32 {
    let a = 2.0 * (clearances.x + clearances.z) - 4.0 * clearances.y;
    let b = clearances.z - clearances.x - a;
    let discriminant = b * b - 4.0 * a * clearances.x;
    let divisor = sqrt(max(discriminant, 0.0)) - b;
    let root = select(2.0, 2.0 * clearances.x / divisor, divisor != 0.0);
    if clearances.x > 0.0 && clearances.z <= 0.0 {
        return saturate(root);
    }
    return select(2.0, root, discriminant >= 0.0 && root >= 0.0);
}

// The range of heights is widened by these fractions of its depth and of a pixel, so that the ray starts clear of the surface.
const EXACT_RANGE_MARGINS = vec2f(1e-3, 0.01);
// A blend has loose bounds. Where its relief is under this many pixels deep, it has far too many texels to visit,
const SHALLOW_RELIEF_PX = 4.0;
// so each step is at least this many pixels long.
const SHALLOW_RELIEF_STEP_PX = 0.25;

// The exact mode of parallax_distance. It reads the first mip of the heights at any distance.
fn exact_parallax_distance(ray: ReliefRay, max_error: f32, pixel_size: f32, to_eye: f32) -> f32 {
    let heights = relief_range(ray.blend);
    let depth = heights.y - heights.x;
    let margin = EXACT_RANGE_MARGINS.x * depth + EXACT_RANGE_MARGINS.y * pixel_size;
    let outside_range = max(max(heights.x - ray.height.x, ray.height.x - heights.y), 0.0);
    let max_distance = min(EXACT_ERROR_MARGIN * max_error, depth + outside_range + pixel_size) / max(-ray.height.y * ray.side, EXACT_MIN_SINE);
    let interval = march_interval(ray, heights + vec2f(-margin, margin), max_distance, to_eye);

    // It starts at the level whose cells are about half as long as the interval.
    let m = material_in(ray.blend.materials.x, ray.space);
    let size = max(height_size(m.layers.x), height_size(m.layers.y));
    let max_level = last_mip(size);
    let texels = (interval.y - interval.x) * length(ray.position[1]) * m.repeats_u * size.x;
    var level = min(u32(log2(max(0.5 * texels, 1.0))), max_level);
    var t = interval.x;
    var was_above = false;          // on displaced geometry the interval can start under the surface
    var nearest = vec2f(0.0, 1e30); // the t and the clearance of the nearest miss
    for (var remaining = EXACT_MAX_ITERATIONS; remaining > 0u && t < interval.y; remaining--) {
        let bound = height_bound(ray, t, level);
        var stride = min(bound.length, interval.y - t);
        let above_bound = point_on_ray(ray, t).height - bound.height;
        if remaining <= EXACT_FALLBACK_ITERATIONS {
            stride = (interval.y - t) / f32(remaining);
        } else {
            if above_bound > 0.0 && ray.side > 0.0 {
                // Skip the empty space down to the bound. If the ray leaves the cell first, go up a level.
                let descent = -ray.height.y - 2.0 * t * ray.height.z;
                let discriminant = descent * descent - 4.0 * ray.height.z * above_bound;
                let divisor = descent + sqrt(max(discriminant, 0.0));
                let to_bound = select(1e30, 2.0 * above_bound / divisor, discriminant >= 0.0 && divisor > 0.0);
                nearest = select(nearest, vec2f(t, depth + above_bound), depth + above_bound < nearest.y);
                was_above = true;
                t += min(to_bound, stride);
                if to_bound >= stride {
                    level = min(level + 1u, max_level);
                    continue;
                }
                stride -= to_bound;
            }
            if level > 0u {
                level--;
                continue;
            }
            stride = max(stride, select(0.0, SHALLOW_RELIEF_STEP_PX * pixel_size, bound.taps > 1u && depth < SHALLOW_RELIEF_PX * pixel_size));
        }

        // The step is within one patch, so intersect the ray with that.
        var clearances = vec3f(0.0);
        for (var i = 0u; i < 3u; i++) {
            clearances = vec3f(clearances.yz, clearance_at(ray, t + 0.5 * stride * f32(i), 0.0));
        }
        let root = select(parabola_root(clearances), 0.0, was_above && clearances.x <= 0.0);
        if root <= 1.0 {
            return t + stride * root;
        }
        t += stride;
        nearest = select(nearest, vec2f(t, abs(clearances.z)), abs(clearances.z) < nearest.y);
        was_above = clearances.z > 0.0;
    }
    return nearest.x;
}
