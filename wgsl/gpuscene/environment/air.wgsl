// What lies between a surface and the eye, and behind everything. Positions are in metres from the eye.
#import gpuscene/environment/sky

// Extinction over that in green: Rayleigh's for clean air, with less blue lest it turn warm rock violet, and Mie's for haze.
const CLEAN_AIR_SPECTRUM = vec3f(0.45, 1.0, 1.9);
const HAZE_SPECTRUM = vec3f(0.85, 1.0, 1.25);
const HAZE_FORWARD = 0.5; // the mean cosine of scattering; low, since no shadow falls on the haze

const SUN_DISC_GAIN = 40.0;     // far dimmer than it is, and still white
const SKY_REACH = 1e6;          // metres of haze and fog before the sky
const BRIGHTEST_BACKGROUND = 30000.0;

// Each layer's mean density between two heights above the eye, as a share of its full one.
fn layer_densities(a: f32, b: f32) -> vec3f {
    let low = (environment.eye_height + min(a, b)) * environment.thinning;
    let span = max(abs(a - b) * environment.thinning, vec3f(1e-6));
    let under = saturate(-low / span);
    let climb = max(span * (1.0 - under), vec3f(1e-3));
    return under + (1.0 - under) * exp(-max(low, vec3f(0.0))) * (1.0 - exp(-climb)) / climb;
}

// Radiance after a way of some length from a height above the eye, through layers of some full extinction.
fn through_layers(radiance: vec3f, height: f32, direction: vec3f, reach: f32, extinction: vec3f) -> vec3f {
    let depths = extinction * reach * layer_densities(height, height + direction.y * reach);
    let cosine = dot(direction, environment.to_sun);
    let spread = 1.0 + HAZE_FORWARD * (HAZE_FORWARD - 2.0 * cosine);
    let haze_phase = (1.0 - HAZE_FORWARD * HAZE_FORWARD) / (4.0 * PI * spread * sqrt(spread)); // Henyey and Greenstein 1941
    let air_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
    // Hills hide the glow of a low sun from the air in the valleys.
    let skylight = mix(environment.irradiance[0].rgb, sky_irradiance(vec3f(0.0, 1.0, 0.0)), 1.0 - saturate(environment.to_sun.y));
    let sunlight = environment.sunlight * saturate(0.3 + 2.0 * environment.to_sun.y); // a low sun leaves most air in shadow
    // Cloud scatters many times over, so it returns much of the sunlight that falls on it in all directions.
    let cloud = skylight + sunlight * (0.5 * saturate(environment.to_sun.y) / PI + haze_phase);

    // Near air has the scene's own light. Far air tends to the horizon's colour, so that land and sky meet.
    // Thick haze is more like cloud than either.
    let air = depths.x * CLEAN_AIR_SPECTRUM;
    let haze = depths.y * HAZE_SPECTRUM;
    let hidden = saturate(1.0 - exp(-(air + haze)));
    let near = skylight + sunlight * (air * air_phase + haze * haze_phase) / max(air + haze, vec3f(1e-12));
    let horizon = sky_table(vec2f(sky_angles(direction).x, 0.0));
    let all_air = environment.extinction.x + environment.extinction.y;
    let thick = 0.7 * environment.sky_haze / all_air;
    let hazy = mix(radiance, mix(mix(near, horizon, hidden * sqrt(hidden)), cloud, thick), hidden);

    // Fog that is seen from above lies behind air of its own.
    let above = max(environment.eye_height.z + height, 0.0);
    let free_path = exp(min(above * environment.thinning.z, 40.0)) / max(extinction.z, 1e-12);
    let before_fog = min(min(reach, free_path), above / max(-direction.y, 1e-6));
    let fog = mix(mix(horizon, cloud, thick), cloud * environment.fog_color, exp(-0.5 * all_air * before_fog));
    return mix(fog, hazy, exp(-depths.z));
}

// What reaches `start` of the radiance that leaves `position`: aerial perspective and fog.
fn through_air(radiance: vec3f, start: vec3f, position: vec3f) -> vec3f {
    let reach = max(distance(start, position), 1e-12);
    let direction = (position - start) / reach;
    // Seen from straight above, haze shows no depth and only tints the map.
    let kept = 1.0 - 0.75 * direction.y * min(direction.y, 0.0);
    return through_layers(radiance, start.y, direction, reach, environment.extinction * vec3f(kept, kept, 1.0));
}

// What a ray sees that meets nothing. `pixel_angle` is a pixel's width in radians.
fn background(direction: vec3f, pixel_angle: f32) -> vec3f {
    let off_sun = distance(direction, environment.to_sun) / SUN_ANGULAR_RADIUS;
    let disc = saturate(0.5 + (1.0 - off_sun) * SUN_ANGULAR_RADIUS / max(pixel_angle, 1e-7)) * SUN_DISC_GAIN;
    let aureole = 1.5 / (1.0 + off_sun * off_sun) * saturate(1.0 - off_sun / 60.0); // diffraction by dust, too narrow for the table
    let risen = max(smoothstep(-0.002, 0.002, direction.y), environment.shows_image);
    let clear = sky_table(sky_angles(direction)) * environment.shows_table
        + environment_radiance(direction, environment.blur) * environment.shows_image
        + environment.sunlight * ((disc + aureole) * risen * environment.shows_sun);
    let seen = through_layers(clear, 0.0, direction, SKY_REACH, vec3f(0.0, environment.sky_haze, environment.extinction.z));
    return min(seen * (environment.shows_table + environment.shows_image) + environment.backdrop, vec3f(BRIGHTEST_BACKGROUND));
}
