// What lies between a surface and the eye, and behind everything. Positions are in metres from the eye.
#import light/environment

// Extinction over that in green: Rayleigh's for clean air, and Mie's for haze.
const CLEAN_AIR_SPECTRUM = vec3f(0.54, 1.0, 2.39);
const HAZE_SPECTRUM = vec3f(0.85, 1.0, 1.25);
const HAZE_FORWARD = 0.5; // the mean cosine of scattering; low, since no shadow falls on the haze

const SUN_DISC_RADIUS = 0.0047; // radians
const SUN_DISC_GAIN = 40.0;     // far dimmer than it is, and still white
const BRIGHTEST_BACKGROUND = 30000.0;

// Each layer's mean density between two heights above the eye, as a share of its full one.
fn layer_densities(a: f32, b: f32) -> vec3f {
    let low = (environment.eye_height + min(a, b)) * environment.thinning;
    let span = max(abs(a - b) * environment.thinning, vec3f(1e-6));
    let under = saturate(-low / span);
    let climb = max(span * (1.0 - under), vec3f(1e-3));
    return under + (1.0 - under) * exp(-max(low, vec3f(0.0))) * (1.0 - exp(-climb)) / climb;
}

// Radiance after the three layers, given their optical depths in green.
fn through_layers(radiance: vec3f, direction: vec3f, depths: vec3f) -> vec3f {
    let cosine = dot(direction, environment.to_sun);
    let spread = 1.0 + HAZE_FORWARD * (HAZE_FORWARD - 2.0 * cosine);
    let haze_phase = (1.0 - HAZE_FORWARD * HAZE_FORWARD) / (4.0 * LIGHT_PI * spread * sqrt(spread)); // Henyey and Greenstein 1941
    let air_phase = 3.0 / (16.0 * LIGHT_PI) * (1.0 + cosine * cosine);
    let skylight = environment.irradiance[0].rgb;

    let air = depths.x * CLEAN_AIR_SPECTRUM;
    let haze = depths.y * HAZE_SPECTRUM;
    let hidden = 1.0 - exp(-(air + haze));
    // Near air has the scene's own light. Far air tends to the horizon's colour, so that land and sky meet.
    let near = skylight + environment.sunlight * (air * air_phase + haze * haze_phase) / max(air + haze, vec3f(1e-12));
    let far = sky_table(vec2f(sky_angles(direction).x, 0.0));
    let hazy = mix(radiance, mix(near, far, hidden), hidden);

    // Fog scatters many times over, so it returns much of the sunlight that falls on it in all directions.
    let fog = skylight + environment.sunlight * (0.5 * saturate(environment.to_sun.y) / LIGHT_PI + 0.5 * haze_phase);
    return mix(fog * environment.fog_color, hazy, exp(-depths.z));
}

// What reaches `start` of the radiance that leaves `position`: aerial perspective and fog.
fn through_air(radiance: vec3f, start: vec3f, position: vec3f) -> vec3f {
    let reach = max(distance(start, position), 1e-12);
    return through_layers(radiance, (position - start) / reach, environment.extinction * reach * layer_densities(start.y, position.y));
}

// What a ray sees that meets nothing. `pixel_angle` is a pixel's width in radians.
fn background(direction: vec3f, pixel_angle: f32) -> vec3f {
    let off_sun = distance(direction, environment.to_sun) / SUN_DISC_RADIUS;
    let disc = saturate(0.5 + (1.0 - off_sun) * SUN_DISC_RADIUS / max(pixel_angle, 1e-7)) * SUN_DISC_GAIN;
    let aureole = 1.5 / (1.0 + off_sun * off_sun) * saturate(1.0 - off_sun / 60.0); // diffraction by dust, too narrow for the table
    let risen = max(smoothstep(-0.002, 0.002, direction.y), environment.shows_image);
    let clear = sky_table(sky_angles(direction)) * environment.shows_table
        + environment_radiance(direction, environment.blur) * environment.shows_image
        + environment.sunlight * ((disc + aureole) * risen * environment.shows_sun);

    let reach = 1e6;
    let depths = vec3f(0.0, environment.sky_haze, environment.extinction.z) * reach * layer_densities(0.0, direction.y * reach);
    let seen = through_layers(clear, direction, depths) * (environment.shows_table + environment.shows_image);
    return min(seen + environment.backdrop, vec3f(BRIGHTEST_BACKGROUND));
}
