// Parallax, of just the relief that the geometry leaves out. Each mode finds how far along the ray
// the true surface lies from the drawn point.
#import gpuscene/material/extension
#import gpuscene/material/relief_ray
#if MORE_PARALLAX
#import gpuscene/material/exact
#endif

// The share of its steps that a march takes for each pixel of error that displaced geometry may have.
const STEPS_PER_PIXEL = 0.3;

// The travel, and the gap there, on both sides of the surface. If a march finds no crossing, both are its nearest miss.
struct Crossing {
    before: vec2f,
    after: vec2f,
}

const MOST_STEPS = 256u; // the settings' limit, which also bounds a count that came from a NaN

// Steep parallax (McGuire and McGuire 2005): equal steps, to the first one under the surface.
fn march_steps(track: ReliefRay, stretch: vec2f, steps: u32, depth: f32, blur: f32) -> Crossing {
    let stride = (stretch.y - stretch.x) / f32(steps);
    // The ends of a stretch lie on the span, where rounding could put a plateau on the wrong side.
    let touch = 1e-3 * depth;
    var before = vec2f(0.0, -1.0);
    var nearest = vec2f(0.0, 1e30);
    for (var i = 0u; i <= steps; i++) {
        let travel = stretch.x + stride * f32(i);
        let here = vec2f(travel, track_gap(track, travel, blur));
        if here.y <= select(0.0, touch, i == 0u || i == steps) && (before.y > 0.0 || (i == 0u && here.y > -touch)) {
            return Crossing(select(before, here, i == 0u), here);
        }
        nearest = select(nearest, here, abs(here.y) < abs(nearest.y));
        before = here;
    }
    return Crossing(nearest, nearest);
}

// Parallax occlusion mapping (Tatarchuk 2006): where the line through the last two gaps is 0.
fn interpolate_crossing(c: Crossing) -> f32 {
    return mix(c.before.x, c.after.x, saturate(c.before.y / max(c.before.y - c.after.y, 1e-30)));
}

// Relief mapping (Policarpo et al. 2005): the middle of what is left after some halvings.
fn search_crossing(track: ReliefRay, c: Crossing, halvings: u32, blur: f32) -> f32 {
    var ends = vec2f(c.before.x, c.after.x);
    for (var i = 0u; i < halvings; i++) {
        let middle = 0.5 * (ends.x + ends.y);
        ends = select(vec2f(ends.x, middle), vec2f(middle, ends.y), track_gap(track, middle, blur) > 0.0);
    }
    return 0.5 * (ends.x + ends.y);
}

// The finish of whichever material decides a coat's parallax.
fn parallax_finish(coat: MaterialBlend) -> MaterialExtension {
    let other = coat_other(coat);
    return finishes[select(coat.materials.x, other, finishes[other].parallax > finishes[coat.materials.x].parallax)];
}

// `remainder` is how far displaced geometry may be from the true surface, `pixel` the size of a pixel,
// and `behind` how far back along the ray the eye is. All are in metres.
fn parallax_travel(track: ReliefRay, remainder: f32, pixel: f32, behind: f32) -> f32 {
    let span = relief_range(track.blend);
    let depth = span.y - span.x;
    let descent = -track.height.y * track.side;
    var steps = coat_steps(track.blend);
#if MORE_PARALLAX
    let finish = parallax_finish(track.blend);
    if finish.parallax == PARALLAX_EXACT {
        return exact_travel(track, remainder, pixel, behind);
    }
    steps = u32(round(mix(f32(max(finish.shallow_steps, steps)), f32(steps), saturate(descent))));
#endif
    if depth < 0.5 * pixel || coat_steps(track.blend) == 0u {
        return 0.0;
    }
#if MORE_PARALLAX
    if finish.parallax <= PARALLAX_OFFSET {
        // Kaneko et al. 2001, and with the shift limited, Welsh 2004.
        let slant = select(1.0, max(saturate(descent) + finish.bias, 0.01), finish.parallax == PARALLAX_OFFSET);
        return max(track_gap(track, 0.0, 0.5 * pixel) / slant, -behind);
    }
#endif

    let stretch = track_stretch(track, span, min(remainder, depth + pixel) / max(descent, GRAZING_DISPLACED), behind);
    if coat_is_displaced(track.blend) {
        steps = u32(clamp(ceil(f32(steps) * STEPS_PER_PIXEL * remainder / pixel - 0.01), 1.0, f32(steps)));
    }
    // More steps read finer mips, so that the march converges on the surface itself.
    let blur = min(0.5 * pixel, (stretch.y - stretch.x) / f32(steps));
    let crossing = march_steps(track, stretch, clamp(steps, 1u, MOST_STEPS), depth, blur);
#if MORE_PARALLAX
    if finish.parallax == PARALLAX_STEEP {
        return crossing.after.x;
    }
    if finish.parallax == PARALLAX_RELIEF {
        return search_crossing(track, crossing, finish.search_steps, blur);
    }
#endif
    return interpolate_crossing(crossing);
}
