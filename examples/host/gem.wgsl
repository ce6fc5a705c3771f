// The host's own shader: a red octahedron.

struct Gem {
    clip_from_eye: mat4x4f,
    centre: vec3f, // from the eye
    radius: f32,
}

@group(0) @binding(0) var<uniform> gem: Gem;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) light: f32,
}

// A face for each octant, with a corner on each axis.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let octant = select(vec3f(1.0), vec3f(-1.0), (vec3u(index / 3u) & vec3u(1u, 2u, 4u)) != vec3u(0u));
    let axis = select(index % 3u, 2u - index % 3u, octant.x * octant.y * octant.z < 0.0); // a mirrored face runs backward
    let corner = octant * vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
    return Varyings(gem.clip_from_eye * vec4f(gem.centre + corner * gem.radius, 1.0), 0.7 + dot(octant, vec3f(-0.12, 0.13, 0.05)));
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.light, 0.0, 0.1 * in.light, 1.0);
}
