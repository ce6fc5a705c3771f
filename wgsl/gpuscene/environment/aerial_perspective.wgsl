// Aerial perspective and height fog: three exponential media (clean air, haze and fog), integrated in closed form along a ray.
// The transmittance is physical. The in-scattered colour is an approximation, and its constants are empirical.
// Positions are in metres from the eye.
#import gpuscene/environment/sky

// Extinction relative to green's. Clean air's is Rayleigh's with less blue, which would turn warm rock violet. Haze's is Mie's.
const CLEAN_AIR_SPECTRUM = vec3f(0.45, 1.0, 1.9);
const HAZE_SPECTRUM = vec3f(0.85, 1.0, 1.25);
// The g of the haze's phase function. It is low, since no shadows fall on the haze.
const HAZE_ASYMMETRY = 0.5;
// Fog takes on the horizon's colour behind this fraction of the air's optical depth in front of it.
const AIR_BEFORE_FOG = 0.5;
// Seen from straight above, haze shows no depth and only tints a map. So this fraction of it is removed.
const OVERHEAD_HAZE_REDUCTION = 0.75;

// Each medium's mean density between two heights above the eye, as a fraction of its full density.
fn mean_densities(a: f32, b: f32) -> vec3f {
    // Heights are in scale heights above each medium's level. The floors avoid 0/0 for a level ray.
    let bottom = (environment.eye_height + min(a, b)) * environment.falloff;
    let span = max(abs(a - b) * environment.falloff, vec3f(1e-6));
    let fraction_below = saturate(-bottom / span);
    let span_above = max(span * (1.0 - fraction_below), vec3f(1e-3));
    return fraction_below + (1.0 - fraction_below) * exp(-max(bottom, vec3f(0.0))) * (1.0 - exp(-span_above)) / span_above;
}

// Attenuates the radiance at the far end of a ray, and adds the light that is scattered in. The ray starts at a height above the eye.
fn through_media(radiance: vec3f, height: f32, direction: vec3f, ray_length: f32, extinction: vec3f) -> vec3f {
    let optical_depths = extinction * ray_length * mean_densities(height, height + direction.y * ray_length);
    if all(optical_depths == vec3f(0.0)) { // as for the sky of a clear day
        return radiance;
    }
    let cosine = dot(direction, environment.to_sun);
    let k = 1.0 + HAZE_ASYMMETRY * (HAZE_ASYMMETRY - 2.0 * cosine);
    let haze_phase = (1.0 - HAZE_ASYMMETRY * HAZE_ASYMMETRY) / (4.0 * PI * k * sqrt(k)); // Henyey and Greenstein 1941
    let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
    let cloud_color = environment.air_skylight + environment.air_sunlight * (environment.cloud_reflectance + haze_phase);

    // Near air scatters the scene's own light. Far air tends to the horizon's colour, so that land and sky meet. Thick haze is like cloud.
    let air_depth = optical_depths.x * CLEAN_AIR_SPECTRUM;
    let haze_depth = optical_depths.y * HAZE_SPECTRUM;
    let opacity = saturate(1.0 - exp(-(air_depth + haze_depth)));
    let near_color = environment.air_skylight + environment.air_sunlight * (air_depth * rayleigh_phase + haze_depth * haze_phase) / max(air_depth + haze_depth, vec3f(1e-12));
    let horizon_color = sample_sky_table(vec2f(sky_angles(direction).x, 0.0));
    let hazy = mix(radiance, mix(mix(near_color, horizon_color, opacity * sqrt(opacity)), cloud_color, environment.cloudiness), opacity);
    if optical_depths.z == 0.0 {
        return hazy;
    }

    // Fog that is seen from above has air in front of it, as far as its level or one mean free path. The limit keeps exp finite.
    let above_fog = max(environment.eye_height.z + height, 0.0);
    let mean_free_path = exp(min(above_fog * environment.falloff.z, 40.0)) / max(extinction.z, 1e-12);
    let to_fog = min(min(ray_length, mean_free_path), above_fog / max(-direction.y, 1e-6));
    let fog = mix(mix(horizon_color, cloud_color, environment.cloudiness), cloud_color * environment.fog_color,
        exp(-AIR_BEFORE_FOG * environment.air_extinction * to_fog));
    return mix(fog, hazy, exp(-optical_depths.z));
}

// The radiance that arrives at `start`, given the radiance that leaves `position` toward it.
fn aerial_perspective(radiance: vec3f, start: vec3f, position: vec3f) -> vec3f {
    let ray_length = max(distance(start, position), 1e-12);
    let direction = (position - start) / ray_length;
    let scale = 1.0 - OVERHEAD_HAZE_REDUCTION * direction.y * min(direction.y, 0.0);
    return through_media(radiance, start.y, direction, ray_length, environment.extinction * vec3f(scale, scale, 1.0));
}
