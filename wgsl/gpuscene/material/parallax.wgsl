// The parallax modes. Each finds the distance along a ray from the rasterised point to the true surface.
// On displaced geometry that is only the relief that the triangles leave out, so the distance can be negative.
#import gpuscene/material/extension
#import gpuscene/material/relief_ray
#if ALL_PARALLAX_MODES
#import gpuscene/material/exact_parallax
#endif

// Two samples of a ray on either side of the surface, each as (t, clearance). If a march finds no crossing, both are its nearest miss.
struct Crossing {
    before: vec2f,
    after: vec2f,
}

// The interval's ends lie at the relief's extremes, where rounding could put a plateau on the wrong side of the ray.
// There, a clearance within this fraction of the relief's depth counts as a hit.
const PLATEAU_TOLERANCE = 1e-3;

// The linear search of steep parallax mapping (McGuire and McGuire 2005): equal steps, up to the first that is under the surface.
fn linear_search(ray: ReliefRay, interval: vec2f, steps: u32, depth: f32, filter_width: f32) -> Crossing {
    let stride = (interval.y - interval.x) / f32(steps);
    let tolerance = PLATEAU_TOLERANCE * depth;
    var before = vec2f(0.0, -1.0);
    var nearest = vec2f(0.0, 1e30);
    for (var i = 0u; i <= steps; i++) {
        let t = interval.x + stride * f32(i);
        let here = vec2f(t, clearance_at(ray, t, filter_width));
        if here.y <= select(0.0, tolerance, i == 0u || i == steps) && (before.y > 0.0 || (i == 0u && here.y > -tolerance)) {
            return Crossing(select(before, here, i == 0u), here);
        }
        nearest = select(nearest, here, abs(here.y) < abs(nearest.y));
        before = here;
    }
    return Crossing(nearest, nearest);
}

// Parallax occlusion mapping (Tatarchuk 2006): the surface is taken as linear between the two samples.
fn interpolate_crossing(c: Crossing) -> f32 {
    return mix(c.before.x, c.after.x, saturate(c.before.y / max(c.before.y - c.after.y, 1e-30)));
}

// Relief mapping (Policarpo et al. 2005): a binary search between the two samples.
fn binary_search(ray: ReliefRay, c: Crossing, steps: u32, filter_width: f32) -> f32 {
    var ends = vec2f(c.before.x, c.after.x);
    for (var i = 0u; i < steps; i++) {
        let middle = 0.5 * (ends.x + ends.y);
        ends = select(vec2f(ends.x, middle), vec2f(middle, ends.y), clearance_at(ray, middle, filter_width) > 0.0);
    }
    return 0.5 * (ends.x + ends.y);
}

// Where two materials blend, the one with the more accurate mode decides the parallax settings.
fn parallax_settings(blend: MaterialBlend) -> MaterialExtension {
    let other = last_material(blend);
    let prefers_other = extension_at(other).parallax_mode > extension_at(blend.materials.x).parallax_mode;
    return extension_at(select(blend.materials.x, other, prefers_other));
}

// On displaced geometry, a march takes this fraction of its steps for each pixel of geometric error. It is empirical.
const STEP_FRACTION_PER_PIXEL = 0.3;
// The limit of the settings. It also bounds a count that came from a NaN.
const MAX_PARALLAX_STEPS = 256u;
// Keeps the offset mode's shift finite when its bias is 0.
const MIN_OFFSET_COSINE = 0.01;

// Returns the t of the hit. `max_error` is how far displaced triangles may be from the true surface,
// and `to_eye` is how far back along the ray the eye is. All lengths are in metres.
fn parallax_distance(ray: ReliefRay, max_error: f32, pixel_size: f32, to_eye: f32) -> f32 {
    let heights = relief_range(ray.blend);
    let depth = heights.y - heights.x;
    let descent = -ray.height.y * ray.side; // the cosine between the ray and the inward normal
    var steps = parallax_steps(ray.blend);
#if ALL_PARALLAX_MODES
    let settings = parallax_settings(ray.blend);
    if settings.parallax_mode == PARALLAX_EXACT {
        return exact_parallax_distance(ray, max_error, pixel_size, to_eye);
    }
    steps = u32(round(mix(f32(max(settings.shallow_steps, steps)), f32(steps), saturate(descent))));
#endif
    if depth < 0.5 * pixel_size || parallax_steps(ray.blend) == 0u {
        return 0.0;
    }
#if ALL_PARALLAX_MODES
    if settings.parallax_mode <= PARALLAX_OFFSET {
        // Parallax mapping (Kaneko et al. 2001). Offset limiting (Welsh 2004) leaves out its division by the cosine.
        let cosine = select(1.0, max(saturate(descent) + settings.parallax_bias, MIN_OFFSET_COSINE), settings.parallax_mode == PARALLAX_OFFSET);
        return max(clearance_at(ray, 0.0, 0.5 * pixel_size) / cosine, -to_eye);
    }
#endif

    let interval = march_interval(ray, heights, min(max_error, depth + pixel_size) / max(descent, MIN_SINE_DISPLACED), to_eye);
    if is_displaced(ray.blend) {
        // The product is often a whole number. Subtracting 0.01 keeps rounding from adding a step to it.
        steps = u32(clamp(ceil(f32(steps) * STEP_FRACTION_PER_PIXEL * max_error / pixel_size - 0.01), 1.0, f32(steps)));
    }
    // More steps read finer mips, so that the march converges on the unfiltered surface.
    let filter_width = min(0.5 * pixel_size, (interval.y - interval.x) / f32(steps));
    let crossing = linear_search(ray, interval, clamp(steps, 1u, MAX_PARALLAX_STEPS), depth, filter_width);
#if ALL_PARALLAX_MODES
    if settings.parallax_mode == PARALLAX_STEEP {
        return crossing.after.x;
    }
    if settings.parallax_mode == PARALLAX_RELIEF {
        return binary_search(ray, crossing, settings.search_steps, filter_width);
    }
#endif
    return interpolate_crossing(crossing);
}
