// A pixel's footprint on the base surface, which sets the width of texture filters: in the world, in a texture space, and in UVs.
#import gpuscene/material/triplanar

struct Footprint {
    position: vec3f, // from the eye
    world: vec3f,    // from the world's origin: too imprecise for texture coordinates, but independent of the eye
    normal: vec3f,
    dpdx: vec3f, // from here to the next pixel's position in x
    dpdy: vec3f,
}

// A footprint in a material's texture space.
struct TextureFootprint {
    space: u32, // a SPACE_ constant
    at: Footprint,
    units_per_metre: vec3f, // along each axis of that space
}

// One scale for isotropic filters. Taking the minimum favours sharpness.
fn min_scale(units_per_metre: vec3f) -> f32 {
    return min(units_per_metre.x, min(units_per_metre.y, units_per_metre.z));
}

// A footprint in the UVs of one projection.
struct UVFootprint {
    uv: vec2f,
    duvdx: vec2f,
    duvdy: vec2f,
    repeats_per_metre: vec2f, // along u and v
}

fn project_footprint(m: Material, p: Projection, footprint: TextureFootprint) -> UVFootprint {
    let at = footprint.at;
    return UVFootprint(projected_uv(m, p, at.position), projected_offset(m, p, at.dpdx), projected_offset(m, p, at.dpdy),
        vec2f(m.repeats_u * dot(abs(p.right), footprint.units_per_metre), m.repeats_v * dot(abs(p.up), footprint.units_per_metre)));
}

// The geometric mean of the sides, in repeats.
fn mean_width(footprint: UVFootprint) -> f32 {
    return sqrt(length(footprint.duvdx) * length(footprint.duvdy));
}
