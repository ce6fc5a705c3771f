// The shadow that relief casts on itself.
#import gpuscene/material/relief_ray

// Displaced geometry casts the long shadows itself, so a short march does for the rest.
const RELIEF_SHADOW_STEPS = 5u;
const RELIEF_SHADOW_MOST_STEPS = 64u;
const RELIEF_SHADOW_GRAZING = 0.05;
// Half the penumbra's width, in radians. It is far wider than the sun's, to hide the steps.
const RELIEF_PENUMBRA = 0.12;

// How much light comes down a track past the relief, from 0 to 1, and how far to trust that:
// not at all for relief that is a pixel or two deep.
fn relief_shadow(track: ReliefRay, pixel: f32) -> vec2f {
    let span = relief_range(track.blend);
    let depth = span.y - span.x;
    let strength = smoothstep(1.5, 8.0, depth / pixel);
    let climb = track.height.y;
    if strength == 0.0 || climb <= 0.0 {
        return vec2f(0.0);
    }
    let displaced = coat_is_displaced(track.blend);
    let steps = select(clamp(2u * coat_steps(track.blend), RELIEF_SHADOW_STEPS, RELIEF_SHADOW_MOST_STEPS), RELIEF_SHADOW_STEPS, displaced);
    let rise = span.y - track.height.x;
    let reach = max(select(rise / max(climb, RELIEF_SHADOW_GRAZING), 0.8 * rise / max(climb, GRAZING_DISPLACED), displaced), pixel);
    // An obstacle darkens over its first pixels, or one that is smaller than a pixel would leave a black speck.
    let soft = 0.75 * pixel;
    var slack = select(0.005, 0.02, displaced) * depth + soft;
    var clearance = 1.0; // the least angle between the ray and the relief
    for (var i = 0u; i <= steps; i++) {
        let along = f32(i) / f32(steps);
        let travel = reach * along * along;
        let gap = track_gap(track, travel, max(0.5 * pixel, 0.5 * travel / f32(steps)));
        // On a steep wall a hit can lie well under the surface, so the ray is lifted to start on it.
        slack += select(0.0, max(-gap, 0.0), i == 0u);
        clearance = select(min(clearance, (gap + slack) / (travel + soft / RELIEF_PENUMBRA)), 1.0, i == 0u);
    }
    return vec2f(smoothstep(-RELIEF_PENUMBRA, RELIEF_PENUMBRA, clearance), strength);
}
