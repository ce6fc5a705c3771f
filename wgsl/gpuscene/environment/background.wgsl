// The radiance of a ray that hits nothing: the sky or an image with the sun's disc, behind haze and fog; or a plain colour.
#import gpuscene/environment/aerial_perspective

// The disc's radiance over the sun's irradiance. That is far less than the true ratio, and still enough to show as white.
const SUN_DISC_GAIN = 40.0;
// The aureole, from diffraction by dust, is too narrow for the sky table. These are its peak, likewise, and its radius in the sun's radii.
const AUREOLE_GAIN = 1.5;
const AUREOLE_RADIUS = 60.0;
// The horizon cuts off the disc over this angle on either side, in radians.
const HORIZON_SOFTNESS = 0.002;
// The metres of haze and fog in front of the sky.
const SKY_DISTANCE = 1e6;
const MAX_BACKGROUND_RADIANCE = 30000.0; // within a half float

// `pixel_angle` is a pixel's width in radians, over which the disc's edge is antialiased.
fn background(direction: vec3f, pixel_angle: f32) -> vec3f {
    let radii = distance(direction, environment.to_sun) / SUN_ANGULAR_RADIUS;
    let disc = saturate(0.5 + (1.0 - radii) * SUN_ANGULAR_RADIUS / max(pixel_angle, 1e-7)) * SUN_DISC_GAIN;
    let aureole = AUREOLE_GAIN / (1.0 + radii * radii) * saturate(1.0 - radii / AUREOLE_RADIUS);
    let above_horizon = max(smoothstep(-HORIZON_SOFTNESS, HORIZON_SOFTNESS, direction.y), environment.panorama_weight); // an image has no horizon
    let angles = sky_angles(direction);
    var clear = sample_sky_table(angles) * environment.table_weight + environment.sun_irradiance * ((disc + aureole) * above_horizon * environment.sun_disc_weight);
    if environment.panorama_weight > 0.0 {
        clear += environment_radiance(direction, environment.background_roughness) * environment.panorama_weight;
    }
    let hazy = through_media(clear, 0.0, direction, SKY_DISTANCE, vec3f(0.0, environment.sky_haze, environment.extinction.z));
    return min(hazy * (environment.table_weight + environment.panorama_weight) + environment.background_color, vec3f(MAX_BACKGROUND_RADIANCE));
}
