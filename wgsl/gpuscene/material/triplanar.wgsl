// Triplanar mapping (Geiss 2007): the maps are projected along each axis, and the projections are blended by the normal.
// X projects the zy plane, Y the xz plane and Z the xy plane.
#import gpuscene/material/table

// The tangent frame of one projection, in texture space.
struct Projection {
    right: vec3f, // the direction of increasing u
    up: vec3f,    // of decreasing v, toward the top of the image
    outward: vec3f,
    shift: vec2f, // added to the UVs
    map: u32,     // 0 for the side maps, 1 for the top maps
}

// u flips with the normal's sign, so that an image is upright and unmirrored from every side.
// The shifts of half a repeat keep projections from showing the same features where they meet.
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

// The change in UVs for a change in position.
fn projected_offset(m: Material, p: Projection, offset: vec3f) -> vec2f {
    return vec2f(dot(offset, p.right) * m.repeats_u, -dot(offset, p.up) * m.repeats_v);
}

fn projected_uv(m: Material, p: Projection, position: vec3f) -> vec2f {
    return projected_offset(m, p, position) + vec2f(dot(m.origin_u, p.right), -dot(m.origin_v, p.up)) + p.shift;
}

// projected_uv for all three projections at once, which costs little more: their u in the first column, and their v in the second.
fn all_projected_uvs(m: Material, position: vec3f, normal: vec3f) -> mat2x3f {
    let u = position * m.repeats_u + m.origin_u;
    let v = position * m.repeats_v + m.origin_v;
    let unflipped = vec3f(-u.z, u.x, u.x);
    return mat2x3f(select(unflipped, -unflipped, normal < vec3f(0.0)) + vec3f(0.0, 0.0, 0.5), vec3f(0.5 - v.y, v.z, -v.y));
}

// The layer that a projection samples, with its LAYER_ flags.
fn projected_layer(m: Material, p: Projection) -> u32 {
    return select(m.layers.x, m.layers.y, p.map == 1u);
}

// The projections' weights from the normal alone, not normalised.
// At least one is above 0, since a unit vector has a component of at least 1/sqrt(3), and less than that is subtracted.
fn facing_weights(m: Material, normal: vec3f) -> vec3f {
    let facing = abs(normal);
#if HEX_OR_BIPLANAR
    // Biplanar mapping (Quilez 2020) subtracts the least component, which leaves two projections.
    // No choice of two is continuous on the cube's diagonals, so near them the limit keeps the third.
    return saturate(facing - max(m.blend_offset, min(min(facing.x, facing.y), min(facing.z, m.biplanar_limit))));
#else
    return saturate(facing - m.blend_offset);
#endif
}

// The final weights, which favour the projections whose heights are greater, and sum to 1.
fn triplanar_weights(m: Material, facing: vec3f, heights: vec3f) -> vec3f {
    let raw = facing * mix(vec3f(1.0), heights, m.height_strength);
    // The greatest is scaled to 1, so that the power cannot underflow. The floor is because pow(0, y) is undefined.
    let scaled = max(raw / max(raw.x, max(raw.y, raw.z)), vec3f(1e-4));
    let sharpened = select(vec3f(0.0), pow(scaled, vec3f(m.blend_exponent)), facing > vec3f(0.0));
    return sharpened / (sharpened.x + sharpened.y + sharpened.z);
}

// A bit for each weight above 0. A loop over the bits has one copy of the sampling code, and runs it only as often as needed.
fn positive_mask(weights: vec3f) -> u32 {
    return u32(weights.x > 0.0) | (u32(weights.y > 0.0) << 1u) | (u32(weights.z > 0.0) << 2u);
}
