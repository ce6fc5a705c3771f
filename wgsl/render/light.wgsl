// The light that leaves what a pixel sees: from the sun, the lamps, the surroundings and itself, through the air.
#import render/shade/brdf
#import gpuscene/environment/sky
#import gpuscene/environment/air
#import render/frame
#import render/scales
#import render/seen
#import render/shadow

@group(0) @binding(12) var occlusions: texture_2d<u32>;

// From the four nearest texels, of those that lie at about the same distance.
fn ambient_occlusion(pixel: vec2i, position: vec3f, tolerance: f32) -> f32 {
    let last = vec2i(textureDimensions(occlusions)) - 1;
    var sum = vec2f(1e-4);
    for (var i = 0; i < select(0, 4, frame.occlusion_strength > 0.0); i++) {
        let texel = bitcast<vec2f>(textureLoad(occlusions, min((pixel + vec2i(i % 2, i / 2)) / 2, last), 0).xy);
        sum += vec2f(texel.x, 1.0) * saturate(1.0 - abs(texel.y - dot(position, frame.forward)) / tolerance);
    }
    return pow(max(sum.x / sum.y, 1e-3), frame.occlusion_strength);
}

fn direct_light(seen: Seen, shading: Shading, view: vec3f) -> vec3f {
    let pixel = pixel_at(seen.position);
    var radiance = vec3f(0.0);
    for (var i = 0u; i < min(lighting.count, LAMPS); i++) {
        let lamp = lighting.lamps[i];
        let light = direction_to(lamp, seen.position);
        // No bump catches the light on a surface that has turned well away from it.
        let strength = falloff(lamp, seen.position, light) * smoothstep(-0.12, 0.06, dot(seen.facing, light));
        if strength == 0.0 || dot(seen.normal, light) <= 0.0 {
            continue;
        }
        // The map's triangles and the camera's can each be off the true surface by their error.
        let error_px = frame.shadow_px * 0.5 * (budget_scales[0].x + budget_scales[i + 1u].x);
        let planes = mat2x3f(lit_plane(seen.facing, light, 0.03), lit_plane(seen.normal, light, 0.2));
        let shadow = min(lamp_shadow(lamp, Receiver(seen.position, light, planes, (error_px + seen.clearance) * pixel)),
            select(1.0, seen.past_relief[i % MARCHED_LAMPS], i < MARCHED_LAMPS));
        radiance += reflect_light(shading, view, light) * select(lamp.color, sun_irradiance(), i == 0u) * (strength * shadow);
    }
    return radiance;
}

// What hides the sky gives back about this share of a surface's own albedo.
const NEIGHBOUR_BOUNCE = 0.6;

fn indirect_light(seen: Seen, shading: Shading, view: vec3f, pixel: vec2i) -> vec3f {
    let size = pixel_at(seen.position);
    let nearby = select(ambient_occlusion(pixel, seen.position, (40.0 + 4.0 * seen.clearance) * size), 1.0, seen.baked || seen.alpha < 1.0);
    let bounced = 1.0 / (1.0 - NEIGHBOUR_BOUNCE * (1.0 - nearby) * saturate(seen.albedo));
    // Hills take the place of the lower sky, and are as bright as the ground.
    let open = mix(sky_irradiance(vec3f(0.0, -1.0, 0.0)), sky_irradiance(seen.normal), seen.surroundings);
    return reflect_environment(shading, view, select(open * bounced, seen.surroundings, seen.baked), seen.occlusion * nearby);
}

// Premultiplied by alpha, and within what a half float holds.
fn radiance_of(seen: Seen, pixel: vec2i) -> vec4f {
    let view = -ray_to(seen.position);
    let shading = Shading(seen.albedo, seen.metallic, seen.normal, 1.0 - seen.smoothness);
    let leaving = direct_light(seen, shading, view) + indirect_light(seen, shading, view, pixel) + seen.emission;
    let arriving = through_air(leaving, seen.position - along_ray(seen.position), seen.position);
    return vec4f(min(arriving, vec3f(6e4)), 1.0) * seen.alpha;
}
