// The shading pass: one thread for each pixel, writing the chosen view's value and, as alpha,
// the distance ahead of the eye, which is 0 for the sky.
#import render/light

@group(0) @binding(1) var depths: texture_depth_2d;
@group(0) @binding(2) var points: texture_2d<f32>;
@group(0) @binding(3) var marks: texture_2d<f32>;
@group(0) @binding(4) var<storage, read> budget_scale: f32;
@group(0) @binding(5) var picture: texture_storage_2d<rgba32float, write>;

fn background(ray: vec3f) -> vec3f {
#if LIT
    let direction = normalize(ray);
    return sky_radiance(direction, frame.sun) + sun_disc(direction, frame.sun, frame.pixel_angle);
#else
    return vec3f(0.0);
#endif
}

fn foreground(pixel: vec2u, hit: Hit) -> vec3f {
#if POSITION
    return hit.position;
#else
    let relief = relief_at(hit.coat, hit.footing.base, hit.footing.normal, 0.5 * hit.pixel);
    var surface = coat_surface(hit.coat, relief, hit.footprint);
#if PATCHES
    surface.albedo = 0.05 + 0.6 * textureLoad(marks, pixel, 0).gba;
    surface.metallic = 0.0;
#endif
#if LIT
    var radiance = radiance_of(hit, surface);
#if WIREFRAME
    let outside = textureLoad(marks, pixel, 0).r - 0.5 * frame.wire_thickness;
    radiance = mix(frame.wire_color, radiance, saturate(0.5 + outside / max(frame.wire_smoothing, 1e-3)));
#endif
    return radiance;
#endif
#if ALBEDO
    return surface.albedo;
#endif
#if NORMAL
    return surface.normal;
#endif
#if WEIGHTS
    return surface.weights;
#endif
#endif
}

@compute @workgroup_size(8, 8)
fn shade(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let ray = ray_through(vec2f(id.xy) + 0.5);
    let depth = textureLoad(depths, id.xy, 0);
    if depth == 0.0 {
        textureStore(picture, id.xy, vec4f(background(ray), 0.0));
        return;
    }
    let hit = terrain_hit(ray * (frame.near / depth), textureLoad(points, id.xy, 0).xyz, frame.remainder_px * budget_scale);
    textureStore(picture, id.xy, vec4f(foreground(id.xy, hit), max(dot(hit.position, frame.forward), frame.near)));
}
