// The host's own shader. It reads tess.Vertex, and gives each patch a colour.

@group(0) @binding(0) var<uniform> clip_from_eye: mat4x4f;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
    @location(1) @interpolate(flat) hash: u32,
}

@vertex
fn vertex(@location(0) position: vec3f, @location(1) data: vec3f, @location(2) hash: u32) -> Varyings {
    return Varyings(clip_from_eye * vec4f(position, 1.0), data, hash);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Ambient light plus one directional light, on a pale colour from the patch's hash. The numbers were chosen by eye.
    let light = 0.25 + 0.75 * max(dot(normalize(in.normal), normalize(vec3f(-2.0, 2.0, 1.0))), 0.0);
    return vec4f((0.55 + 0.45 * unpack4x8unorm(in.hash).rgb) * light, 1.0);
}
