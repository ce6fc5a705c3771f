// The shadow of relief that is too small to march.

// It is the occlusion, to the power of this over the sine of the light's elevation. Chosen by eye.
const MICRO_SHADOW_POWER = 0.45;
const MICRO_SHADOW_MIN_SINE = 0.15;
const MICRO_SHADOW_MIN_OCCLUSION = 0.01; // pow is undefined for a base of 0

fn micro_shadow(occlusion: f32, has_relief: bool, base_normal: vec3f, to_light: vec3f) -> f32 {
    return pow(max(occlusion, MICRO_SHADOW_MIN_OCCLUSION), select(0.0, MICRO_SHADOW_POWER, has_relief) / max(dot(base_normal, to_light), MICRO_SHADOW_MIN_SINE));
}
