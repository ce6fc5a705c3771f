// The radiance that reaches the eye from a G-buffer sample: direct light, ambient light and emission, through the air.
#import gpuscene/environment/brdf
#import gpuscene/environment/sky
#import gpuscene/environment/aerial_perspective
#import render/frame
#import render/shade/gbuffer
#import render/shade/occlusion_map
#import render/shadow/lookup
#import render/visibility/budget_scale

// Upsamples the half-resolution map from the four nearest texels, weighting those at about the same view depth.
fn ambient_occlusion(pixel: vec2i, position: vec3f, tolerance_px: f32) -> f32 {
    let last = vec2i(occlusion_map_size()) - 1;
    let corners = min((pixel.xyxy + vec4i(0, 0, 1, 1)) >> vec4u(1u), last.xyxy);
    let view_depth = dot(position, frame.forward);
    let off_axis = select(length(position) / view_depth, 1.0, is_orthographic());
    // The small term leaves a pixel with no such texel unoccluded.
    let sum = weigh_occlusion(load_occlusion(corners.xzxz, corners.yyww), occlusion_depth(view_depth), tolerance_px * off_axis) + 1e-4;
    return pow(max(sum.x / sum.y, 1e-3), frame.occlusion_strength);
}

// Light fades out between these cosines with the base normal, so that no bump is lit on the side that faces away. Chosen by eye.
const TERMINATOR_FADE = vec2f(-0.12, 0.06);
// The least cosine between the light and the receiver's planes: that of the base surface, and the noisier one of the shading normal.
const MIN_PLANE_COSINES = vec2f(0.03, 0.2);

fn direct_light(s: GBufferSample, shading: Shading, lobes: Lobes, to_eye: vec3f) -> vec3f {
    let pixel_size = pixel_size_at(s.position);
    var radiance = vec3f(0.0);
    for (var i = 0u; i < min(lighting.count, MAX_LIGHTS); i++) {
        let light = lighting.lights[i];
        let to_light = direction_to_light(light, s.position);
        // A light behind a translucent surface falls on its other side.
        let behind = TRANSLUCENCY && s.translucency > 0.0 && dot(s.normal, to_light) < 0.0;
        let normal = select(s.normal, -s.normal, behind);
        let base_normal = select(s.base_normal, -s.base_normal, behind);
        let strength = attenuation(light, s.position, to_light) * smoothstep(TERMINATOR_FADE.x, TERMINATOR_FADE.y, dot(base_normal, to_light));
        if strength > 0.0 && dot(normal, to_light) > 0.0 {
            let planes = mat2x3f(receiver_plane(base_normal, to_light, MIN_PLANE_COSINES.x), receiver_plane(normal, to_light, MIN_PLANE_COSINES.y));
            let shadow = min(shadow_visibility(light, Receiver(s.position, to_light, planes, pixel_size, budget_scale.x, s.shadow_bias_px)),
                dot(s.parallax_shadows, vec4f(vec4u(i) == vec4u(0u, 1u, 2u, 3u))) + f32(i >= PARALLAX_SHADOW_LIGHTS));
            var scattered = reflect_light(shading, lobes, to_eye, to_light);
#if TRANSLUCENCY
            scattered = select(scattered, transmit_light(shading, lobes, s.translucency, to_eye, to_light), behind);
#endif
            radiance += scattered * select(light.color, sun_irradiance(), i == 0u) * (strength * shadow);
        }
    }
    return radiance;
}

// Interreflection: occluders are taken to have this share of the surface's own albedo, and their bounces sum as a geometric series.
const OCCLUDER_ALBEDO = 0.6;
// A parallax hit lies behind the triangle that occlusion was estimated on, by about this many times its depth below that triangle.
const PARALLAX_DEPTH_SLACK = 4.0;

fn ambient_light(s: GBufferSample, shading: Shading, lobes: Lobes, to_eye: vec3f, pixel: vec2i) -> vec3f {
    var unoccluded = 1.0;
    // A bake has occlusion of its own, and a blended surface is not in the depth buffer.
    if frame.occlusion_strength > 0.0 && !s.baked && s.alpha >= 1.0 {
        unoccluded = ambient_occlusion(pixel, s.position, OCCLUSION_DEPTH_TOLERANCE_PX + PARALLAX_DEPTH_SLACK * s.shadow_bias_px);
    }
    let bounces = 1.0 / (1.0 - OCCLUDER_ALBEDO * (1.0 - unoccluded) * saturate(s.albedo));
    // Where hills hide the sky, they are taken to be as bright as the ground.
    let irradiance = mix(environment.ground_irradiance, sky_irradiance(s.normal), s.ambient);
    var radiance = reflect_environment(shading, lobes, to_eye, select(irradiance * bounces, s.ambient, s.baked), s.occlusion * unoccluded);
#if TRANSLUCENCY
    // The occlusion and the baked light of the side that is seen stand in for those of the other.
    let from_behind = select(mix(environment.ground_irradiance, sky_irradiance(-s.normal), s.ambient), s.ambient, s.baked);
    radiance += lobes.diffuse_albedo * from_behind * (s.translucency * s.occlusion * unoccluded);
#endif
    return radiance;
}

const MAX_RADIANCE = 6e4; // within a half float

// The result is premultiplied by alpha.
fn shade_sample(s: GBufferSample, pixel: vec2i) -> vec4f {
    let to_eye = -ray_direction(s.position);
    let shading = Shading(s.albedo, s.metallic, s.normal, 1.0 - s.smoothness);
    var lobes = brdf_lobes(shading, to_eye);
#if TRANSLUCENCY
    lobes = translucent_lobes(lobes, s.translucency);
#endif
    let outgoing = direct_light(s, shading, lobes, to_eye) + ambient_light(s, shading, lobes, to_eye, pixel) + s.emission;
    let at_eye = aerial_perspective(outgoing, ray_origin(s.position), s.position);
    return vec4f(min(at_eye, vec3f(MAX_RADIANCE)), 1.0) * s.alpha;
}
