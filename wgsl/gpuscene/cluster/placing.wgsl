// How a point of a cluster gets from object space to the world.

// The order of the operations is fixed, so that the tessellator's vertices meet those of clusters to the bit.
fn transform_point(linear: mat3x3f, origin: vec3f, p: vec3f) -> vec3f {
    return fma(linear[0], vec3f(p.x), fma(linear[1], vec3f(p.y), fma(linear[2], vec3f(p.z), origin)));
}

// How far the wind moves a point, which is at an offset from its instance's origin. `sway` is how far it moves the top, in x and z,
// and `inverse_height` is 1 over that top's height. The stem bends as a parabola, and the branches bob out of step (after Sousa 2007).
fn sway_offset(sway: vec2f, inverse_height: f32, offset: vec3f) -> vec3f {
    let p = offset * inverse_height;
    let rise = max(p.y, 0.0);
    let waves = abs(fract(vec2f(dot(p, vec3f(2.3, 1.7, 0.9)), dot(p, vec3f(-1.1, 1.3, 2.6)))) * 4.0 - 2.0) - 1.0;
    let bob = dot(sway, waves) * min(3.0 * length(p.xz), 1.0) * 0.6;
    return vec3f(sway.x * rise, bob, sway.y * rise) * rise;
}
