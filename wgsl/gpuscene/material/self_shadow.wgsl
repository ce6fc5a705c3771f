// The soft shadow that relief casts on itself: a march toward the light that keeps the least angle by which the ray clears
// the surface (after Tatarchuk 2006). Its constants are empirical.
#import gpuscene/material/approximation
#import gpuscene/material/relief_ray

// Flat geometry takes twice its parallax steps, within these limits.
// Displaced geometry takes the least, and a shorter ray, since the shadow maps have its long shadows.
const SELF_SHADOW_MIN_STEPS = 5u;
const SELF_SHADOW_MAX_STEPS = 64u;
const SELF_SHADOW_DISPLACED_LENGTH = 0.8;
// The floor on the sine of the light's elevation over a flat base, which bounds the march's length. It is empirical.
const SELF_SHADOW_MIN_SINE = 0.05;
// Half the penumbra's width, in radians. It is far wider than the sun's, to hide the steps.
const SELF_SHADOW_PENUMBRA = 0.12;
// The march is trusted more as the relief's depth rises between these, in pixels.
const SELF_SHADOW_FADE_PX = vec2f(1.5, 8.0);
// An occluder darkens gradually over this height, or one that is smaller than a pixel would leave a black speck.
const SELF_SHADOW_SOFTNESS_PX = 0.75;
// The bias against shadow acne, as a fraction of the relief's depth, on flat and on displaced geometry.
const SELF_SHADOW_BIAS = vec2f(0.005, 0.02);

// The normal of a ray in world space serves only to weigh the projections, so zeroing a component leaves that projection out.
fn without_faint_projections(ray: ReliefRay) -> ReliefRay {
    let m = material_at(ray.blend.materials.x);
    let kept = vec3f(triplanar_weights(m, facing_weights(m, ray.normal[0]), vec3f(1.0)) > vec3f(APPROXIMATE_MIN_WEIGHT));
    var simpler = ray;
    simpler.normal = mat2x3f(ray.normal[0] * kept, ray.normal[1] * kept);
    return simpler;
}

// Returns the light's visibility along a ray toward it, and the confidence in that. Both are from 0 to 1.
fn self_shadow(to_light: ReliefRay, pixel_size: f32) -> vec2f {
    var ray = to_light;
    let heights = relief_range(ray.blend);
    let depth = heights.y - heights.x;
    let confidence = smoothstep(SELF_SHADOW_FADE_PX.x, SELF_SHADOW_FADE_PX.y, depth / pixel_size);
    let climb = ray.height.y;
    if confidence == 0.0 || climb <= 0.0 {
        return vec2f(0.0);
    }
    if approximates_materials() && ray.space == SPACE_WORLD && material_count(ray.blend) == 1u {
        ray = without_faint_projections(ray);
    }
    let displaced = is_displaced(ray.blend);
    let steps = select(clamp(2u * parallax_steps(ray.blend), SELF_SHADOW_MIN_STEPS, SELF_SHADOW_MAX_STEPS), SELF_SHADOW_MIN_STEPS, displaced);
    let to_top = heights.y - ray.height.x;
    let max_t = max(select(to_top / max(climb, SELF_SHADOW_MIN_SINE), SELF_SHADOW_DISPLACED_LENGTH * to_top / max(climb, MIN_SINE_DISPLACED), displaced), pixel_size);
    let softness = SELF_SHADOW_SOFTNESS_PX * pixel_size;
    var bias = select(SELF_SHADOW_BIAS.x, SELF_SHADOW_BIAS.y, displaced) * depth + softness;
    var min_angle = 1.0;
    for (var i = 0u; i <= steps && min_angle > -SELF_SHADOW_PENUMBRA; i++) {
        let fraction = f32(i) / f32(steps);
        let t = max_t * fraction * fraction; // the steps are shortest near the start
        let clearance = clearance_at(ray, t, max(0.5 * pixel_size, 0.5 * t / f32(steps)));
        // On a steep wall a hit can lie well under the surface, so the first sample lifts the ray to start on it.
        bias += select(0.0, max(-clearance, 0.0), i == 0u);
        min_angle = select(min(min_angle, (clearance + bias) / (t + softness / SELF_SHADOW_PENUMBRA)), 1.0, i == 0u);
    }
    return vec2f(smoothstep(-SELF_SHADOW_PENUMBRA, SELF_SHADOW_PENUMBRA, min_angle), confidence);
}
