// The resources of package environment, whose Program declares the SKY_TABLE_, DFG_TABLE_, SUN_ and TONE_MAP_ constants.

struct Environment {
    irradiance_sh: array<vec4f, 9>, // the coefficients in sky_irradiance
    to_sun: vec3f,
    exposure: f32, // as a factor
    sun_irradiance: vec3f,
    tone_map: u32, // a TONE_MAP_ constant
    tint: vec3f,   // multiplies the radiance in the textures
    max_mip: f32,  // of the panorama
    // The background is this colour plus the sky table, the panorama and the sun's disc, each times its weight.
    background_color: vec3f,
    table_weight: f32,
    // The components of the next three vectors are three media: clean air, haze and fog.
    // Each has its full density up to a level, and thins exponentially above it.
    extinction: vec3f, // per metre at full density, in green
    panorama_weight: f32,
    falloff: vec3f,            // 1 over the scale height in metres
    background_roughness: f32, // blurs the panorama
    eye_height: vec3f,         // metres above each level
    sky_haze: f32,             // the haze's extinction in front of the sky, which has a clear day's haze in it already
    fog_color: vec3f,
    sun_disc_weight: f32,
    rotation: vec2f,      // the cosine and sine of the azimuth of the textures' middle
    panorama_height: f32, // in texels
    unused: f32,
    // Terms that are the same for every pixel.
    ground_irradiance: vec3f, // sky_irradiance for a normal that points down
    cloudiness: f32,          // how far the haze takes on the colour of cloud
    air_skylight: vec3f,      // the radiance that lights the air from all sides
    cloud_reflectance: f32,   // the radiance that a cloud returns diffusely, over air_sunlight
    air_sunlight: vec3f,      // the sun's mean irradiance on the air
    air_extinction: f32,      // of clean air and haze together
}

@group(0) @binding(AT_ENVIRONMENT) var<uniform> environment: Environment;
// Equirectangular, without the sun. Each mip is prefiltered for twice the GGX alpha of the one before.
@group(0) @binding(AT_SKY_PANORAMA) var sky_panorama: texture_2d<f32>;
// The sky table, and the DFG table in the top left corner of another layer.
@group(0) @binding(AT_ENVIRONMENT_TABLES) var environment_tables: texture_2d_array<f32>;
@group(0) @binding(AT_SKY_SAMPLER) var sky_sampler: sampler; // repeats
