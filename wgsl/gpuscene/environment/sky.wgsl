// Distant light: the sun, and the sky or an image. Directions are unit vectors in the world.
#import common/math
#import gpuscene/environment/resources

// On a surface that faces the sun.
fn sun_irradiance() -> vec3f {
    return environment.sun_irradiance;
}

// Rotates a direction about the vertical, into the frame of the textures.
fn to_sky_frame(d: vec3f) -> vec3f {
    let rotation = environment.rotation;
    return vec3f(d.x * rotation.x + d.z * rotation.y, d.y, d.z * rotation.x - d.x * rotation.y);
}

// A direction's azimuth as the textures' u, from 0 to 1, and its elevation, from -1 to 1.
fn sky_angles(direction: vec3f) -> vec2f {
    let d = to_sky_frame(direction);
    let north = select(-d.z, 1e-9, abs(d.z) < 1e-9); // atan2 is undefined at the poles
    return vec2f(atan2(d.x, north) / (2.0 * PI) + 0.5, atan2(d.y, max(length(d.xz), 1e-9)) * (2.0 / PI));
}

// The irradiance from all but the sun, over pi. It is the radiance of a white Lambertian surface.
// Nine spherical harmonics hold it (Ramamoorthi and Hanrahan 2001), with y as their axis and their normalisation in the coefficients.
fn sky_irradiance(normal: vec3f) -> vec3f {
    let n = to_sky_frame(normal);
    let sum = environment.irradiance_sh[0]
        + environment.irradiance_sh[1] * n.x + environment.irradiance_sh[2] * n.y + environment.irradiance_sh[3] * n.z
        + environment.irradiance_sh[4] * (n.x * n.y) + environment.irradiance_sh[5] * (n.y * n.z) + environment.irradiance_sh[6] * (n.z * n.x)
        + environment.irradiance_sh[7] * (n.x * n.x - n.z * n.z) + environment.irradiance_sh[8] * (3.0 * n.y * n.y - 1.0);
    return max(sum.rgb, vec3f(0.0));
}

// The prefiltered mips have the centres of their first and last rows at the poles, which would otherwise show as pinches.
fn sample_panorama(angles: vec2f, mip: f32) -> vec3f {
    let span = 1.0 - 1.0 / floor(environment.panorama_height / f32(1u << u32(mip))); // of v, between those centres
    let elevation = select(angles.y * span, clamp(angles.y, -span, span), mip == 0.0);
    return textureSampleLevel(sky_panorama, sky_sampler, vec2f(angles.x, 0.5 - 0.5 * elevation), mip).rgb;
}

// The radiance from a direction, without the sun, prefiltered for a perceptual roughness.
fn environment_radiance(direction: vec3f, roughness: f32) -> vec3f {
    let angles = sky_angles(direction);
    let mip = max(environment.max_mip + 2.0 * log2(clamp(roughness, 1e-3, 1.0)), 0.0);
    let finer = min(floor(mip), environment.max_mip - 1.0);
    return mix(sample_panorama(angles, finer), sample_panorama(angles, finer + 1.0), mip - finer) * environment.tint;
}

// The atmosphere's radiance, from a sky-view table (Hillaire 2020). Its rows go by the square root of the elevation,
// for more detail at the horizon. With an image, every row holds the colours of the image's horizon.
fn sample_sky_table(angles: vec2f) -> vec3f {
    let margin = 0.5 / SKY_TABLE_HEIGHT;
    let v = clamp(0.5 - 0.5 * sign(angles.y) * sqrt(abs(angles.y)), margin, 1.0 - margin);
    return textureSampleLevel(environment_tables, sky_sampler, vec2f(angles.x, v), SKY_TABLE_LAYER, 0.0).rgb * environment.tint;
}
