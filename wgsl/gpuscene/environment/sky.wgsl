// The light from afar: the sun, and the sky or an image. Directions are unit vectors along the world's axes.
#import common/math

struct Environment {
    irradiance: array<vec4f, 9>, // the factors in sky_irradiance
    to_sun: vec3f,
    exposure: f32, // a factor
    sunlight: vec3f,
    tone_map: u32,
    tint: vec3f,   // multiplies the textures' radiance
    roughest: f32, // the panorama's last mip
    // The background is the backdrop and shares of the sky's table, the panorama and the sun's disc.
    backdrop: vec3f,
    shows_table: f32,
    // Three layers: clean air, haze and fog. Each has its full density up to a level, and thins above it.
    extinction: vec3f, // per metre, in green
    shows_image: f32,
    thinning: vec3f,   // per metre of height
    blur: f32,
    eye_height: vec3f, // above each one's level
    sky_haze: f32,     // the haze's extinction, less what the sky shows anyway
    fog_color: vec3f,
    shows_sun: f32,
    turn: vec2f, // the cosine and sine of the bearing of the textures' middle
    rows: f32,   // of the panorama
    unused: f32,
}

@group(0) @binding(AT_ENVIRONMENT) var<uniform> environment: Environment;
@group(0) @binding(AT_SKY_PANORAMA) var sky_panorama: texture_2d<f32>; // equirectangular; each mip is for twice the GGX alpha
@group(0) @binding(AT_LIGHT_TABLES) var light_tables: texture_2d_array<f32>;
@group(0) @binding(AT_SKY_FILTER) var sky_filter: sampler; // it repeats

const SKY_TABLE_SIZE = vec2f(256.0, 128.0);

// On a surface that faces the sun.
fn sun_irradiance() -> vec3f {
    return environment.sunlight;
}

// A direction as the textures have it.
fn sky_turned(d: vec3f) -> vec3f {
    let turn = environment.turn;
    return vec3f(d.x * turn.x + d.z * turn.y, d.y, d.z * turn.x - d.x * turn.y);
}

// A direction's place across the textures, from 0 to 1, and its elevation, from -1 to 1.
fn sky_angles(direction: vec3f) -> vec2f {
    let d = sky_turned(direction);
    let north = select(-d.z, 1e-9, abs(d.z) < 1e-9); // atan2 is undefined at the poles
    return vec2f(atan2(d.x, north) / (2.0 * PI) + 0.5, atan2(d.y, max(length(d.xz), 1e-9)) * (2.0 / PI));
}

// The mean radiance that a surface receives from all but the sun: its irradiance over pi.
fn sky_irradiance(normal: vec3f) -> vec3f {
    let n = sky_turned(normal);
    let sum = environment.irradiance[0]
        + environment.irradiance[1] * n.x + environment.irradiance[2] * n.y + environment.irradiance[3] * n.z
        + environment.irradiance[4] * (n.x * n.y) + environment.irradiance[5] * (n.y * n.z) + environment.irradiance[6] * (n.z * n.x)
        + environment.irradiance[7] * (n.x * n.x - n.z * n.z) + environment.irradiance[8] * (3.0 * n.y * n.y - 1.0);
    return max(sum.rgb, vec3f(0.0));
}

// The blurred mips have their first and last rows at the very poles, or these would show as pinches.
fn sky_mip(angles: vec2f, mip: f32) -> vec3f {
    let span = 1.0 - 1.0 / floor(environment.rows / f32(1u << u32(mip))); // between those rows' middles
    let rise = select(angles.y * span, clamp(angles.y, -span, span), mip == 0.0);
    return textureSampleLevel(sky_panorama, sky_filter, vec2f(angles.x, 0.5 - 0.5 * rise), mip).rgb;
}

// Radiance from a direction, without the sun, blurred as by a mirror of some roughness.
fn environment_radiance(direction: vec3f, roughness: f32) -> vec3f {
    let angles = sky_angles(direction);
    let mip = max(environment.roughest + 2.0 * log2(clamp(roughness, 1e-3, 1.0)), 0.0);
    let finer = min(floor(mip), environment.roughest - 1.0);
    return mix(sky_mip(angles, finer), sky_mip(angles, finer + 1.0), mip - finer) * environment.tint;
}

// The atmosphere's radiance, from a table whose rows crowd the horizon. For an image it has only the horizon's colours.
fn sky_table(angles: vec2f) -> vec3f {
    let margin = 0.5 / SKY_TABLE_SIZE.y;
    let v = clamp(0.5 - 0.5 * sign(angles.y) * sqrt(abs(angles.y)), margin, 1.0 - margin);
    return textureSampleLevel(light_tables, sky_filter, vec2f(angles.x, v), 0, 0.0).rgb * environment.tint;
}
