// A scene's preview: Lambertian surfaces under the sun and the sky, lit at their vertices (Gouraud 1971), and the sky behind them.
#import common/srgb
#import gpuscene/environment/background
#import render/post/tone_curves

struct View {
    clip_from_eye: mat4x4f,
    origin: vec4f, // of the vertices, in metres from the eye
    // The ray through the middle of the picture, and the steps from it to those through the right and top edges.
    forward: vec4f,
    right: vec4f,
    up: vec4f,
}

@group(0) @binding(AT_VIEW) var<uniform> view: View;

struct Interpolated {
    @builtin(position) clip: vec4f,
    @location(0) value: vec3f, // a surface's colour as it is displayed, or the direction of a ray to the background
}

fn displayed(radiance: vec3f) -> vec3f {
    return encode_srgb(tone_map(radiance));
}

// The colour is an albedo, and in alpha the share of the sunlight that arrives.
@vertex
fn surface_vertex(@location(0) from_origin: vec3f, @location(1) normal: vec3f, @location(2) color: vec4f) -> Interpolated {
    let position = view.origin.xyz + from_origin;
    let sunlight = sun_irradiance() * (color.a * saturate(dot(normal, environment.to_sun)) / PI);
    let radiance = color.rgb * (sunlight + sky_irradiance(normal));
    return Interpolated(view.clip_from_eye * vec4f(position, 1.0), displayed(aerial_perspective(radiance, vec3f(0.0), position)));
}

@fragment
fn surface_fragment(in: Interpolated) -> @location(0) vec4f {
    return vec4f(in.value, 1.0);
}

// One triangle over the whole picture, infinitely far away.
@vertex
fn background_vertex(@builtin(vertex_index) index: u32) -> Interpolated {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Interpolated(vec4f(corner, 0.0, 1.0), (view.forward + corner.x * view.right + corner.y * view.up).xyz);
}

@fragment
fn background_fragment(in: Interpolated) -> @location(0) vec4f {
    let direction = normalize(in.value);
    return vec4f(displayed(background(direction, length(dpdy(direction)))), 1.0);
}
