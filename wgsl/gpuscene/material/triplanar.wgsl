// Triplanar projection: X shows the zy plane, Y the xz plane and Z the xy plane.
#import gpuscene/material/table

struct Projection {
    right: vec3f, // the world direction of increasing u
    up: vec3f,    // of decreasing v, toward the top of the image
    outward: vec3f,
    shift: vec2f,
    map: u32,     // 0 for the side maps, 1 for the top maps
}

// u turns with the normal's sign, so that an image reads unmirrored and upright from every side.
// The half shifts keep the projections from repeating each other where they meet.
fn projection(axis: u32, normal: vec3f) -> Projection {
    let s = select(vec3f(1.0), vec3f(-1.0), normal < vec3f(0.0));
    if axis == 0u {
        return Projection(vec3f(0.0, 0.0, -s.x), vec3f(0.0, 1.0, 0.0), vec3f(s.x, 0.0, 0.0), vec2f(0.0, 0.5), 0u);
    }
    if axis == 1u {
        return Projection(vec3f(s.y, 0.0, 0.0), vec3f(0.0, 0.0, -1.0), vec3f(0.0, s.y, 0.0), vec2f(0.0), u32(s.y > 0.0));
    }
    return Projection(vec3f(s.z, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, s.z), vec2f(0.5, 0.0), 0u);
}

fn projected_offset(m: Material, p: Projection, offset: vec3f) -> vec2f {
    return vec2f(dot(offset, p.right) * m.repeats_u, -dot(offset, p.up) * m.repeats_v);
}

fn projected_uv(m: Material, p: Projection, position: vec3f) -> vec2f {
    return projected_offset(m, p, position) + vec2f(dot(m.origin_u, p.right), -dot(m.origin_v, p.up)) + p.shift;
}

fn layer_of(m: Material, p: Projection) -> u32 {
    return select(m.layers.x, m.layers.y, p.map == 1u);
}

// The weights before heights have their say. At least one is above 0, since what is taken is under 1/sqrt(3).
fn facing_weights(m: Material, normal: vec3f) -> vec3f {
    let facing = abs(normal);
#if RARE_MAPPINGS
    // Biplanar mapping. No choice of two is continuous on the cube's diagonal, so there the limit lets the third back in.
    return saturate(facing - max(m.blend_offset, min(min(facing.x, facing.y), min(facing.z, m.blend_limit))));
#else
    return saturate(facing - m.blend_offset);
#endif
}

fn triplanar_weights(m: Material, facing: vec3f, heights: vec3f) -> vec3f {
    let raw = facing * mix(vec3f(1.0), heights, m.height_strength);
    // Scaled to a greatest of 1, so that the power cannot underflow; pow(0, y) is undefined.
    let scaled = max(raw / max(raw.x, max(raw.y, raw.z)), vec3f(1e-4));
    let sharp = select(vec3f(0.0), pow(scaled, vec3f(m.blend_exponent)), facing > vec3f(0.0));
    return sharp / (sharp.x + sharp.y + sharp.z);
}

// The axes with any weight, as bits. Looping over them runs one copy of the sampling code, only as often as needed.
fn axes_of(weights: vec3f) -> u32 {
    return u32(weights.x > 0.0) | (u32(weights.y > 0.0) << 1u) | (u32(weights.z > 0.0) << 2u);
}
