// A clear sky in closed form: light scattered once by air and by dust, and an even share scattered many times.

const PI = 3.14159265;

// Optical depth straight up, at 680, 550 and 440 nm.
const AIR_DEPTH = vec3f(0.046, 0.108, 0.265);
const DUST_DEPTH = 0.022;
const OZONE_DEPTH = vec3f(0.010, 0.028, 0.001); // absorbs only; it keeps a low sun's sky blue

// Irradiance above the air. At this value, white ground under a high sun has a radiance of about 1.
const SUN_POWER = 3.6;
const SUN_RADIUS = 0.0047; // radians

// The air along a direction over the air straight up (Rozenberg 1966).
fn air_mass(up: f32) -> f32 {
    let y = max(up, 0.0);
    return 1.0 / (y + 0.025 * exp(-11.0 * y));
}

// Sunlight after some share of the air, fading as the sun sets.
fn sunlight_through(sun: vec3f, share: f32) -> vec3f {
    return SUN_POWER * exp(-(AIR_DEPTH + DUST_DEPTH + OZONE_DEPTH) * air_mass(sun.y) * share) * smoothstep(-0.15, 0.02, sun.y);
}

// The sun's irradiance on a surface that faces it. Mountains stand above some of the air.
fn sunlight(sun: vec3f) -> vec3f {
    return sunlight_through(sun, 0.75) * smoothstep(-SUN_RADIUS, SUN_RADIUS, sun.y);
}

// The radiance of endless air along a direction.
fn air_glow(direction: vec3f, sun: vec3f) -> vec3f {
    let cosine = dot(direction, sun);
    let air_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
    let g = 0.72; // Henyey-Greenstein: dust scatters forward
    let dust_phase = (1.0 - g * g) / (4.0 * PI * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
    let once = (AIR_DEPTH * air_phase + DUST_DEPTH * dust_phase) / (AIR_DEPTH + DUST_DEPTH);
    // The air overhead is high, and lit through less air than that toward the horizon.
    let share = mix(0.45, 0.15, sqrt(saturate(direction.y)));
    let many_times = vec3f(0.050, 0.078, 0.125) * sunlight_through(sun, 0.15).g * sqrt(saturate(sun.y + 0.08));
    return once * sunlight_through(sun, share) + many_times;
}

// Without the sun's disc. Below the horizon lies distant ground under haze.
fn sky_radiance(direction: vec3f, sun: vec3f) -> vec3f {
    let thickness = 1.0 - exp(-(AIR_DEPTH + DUST_DEPTH) * air_mass(direction.y) * 0.8);
    let below = smoothstep(0.0, 0.6, -direction.y);
    return air_glow(direction, sun) * thickness * mix(vec3f(1.0), vec3f(0.42, 0.44, 0.46), below);
}

fn sun_disc(direction: vec3f, sun: vec3f, pixel_angle: f32) -> vec3f {
    let cover = saturate(0.5 + (SUN_RADIUS - length(direction - sun)) / pixel_angle);
    return sunlight(sun) * cover * 20.0; // far dimmer than it is, and still white
}

// The mean radiance of the sky's half of the sphere: that of a typical direction, and the glow around the sun.
fn skylight(sun: vec3f) -> vec3f {
    return sky_radiance(normalize(vec3f(sun.z, 0.0, -sun.x) + vec3f(1e-4, 0.3, 0.0)), sun) * 1.1 + 0.03 * sunlight_through(sun, 0.45);
}

// Light from a surface after crossing haze of some optical depth in green.
fn through_haze(radiance: vec3f, direction: vec3f, sun: vec3f, depth: f32) -> vec3f {
    let kept = exp(-depth * vec3f(0.68, 1.0, 1.55));
    let level = normalize(vec3f(direction.x, 1e-4, direction.z));
    return radiance * kept + sky_radiance(level, sun) * (1.0 - kept);
}
