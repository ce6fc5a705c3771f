// The choice of a texture space on a mesh, and the transform of its UVs.
#import gpuscene/material/table

fn transform_uv_offset(m: Material, uv_offset: vec2f) -> vec2f {
    return m.uv_from_u * uv_offset.x + m.uv_from_v * uv_offset.y;
}

// From a mesh's UVs to the maps'.
fn transform_uv(m: Material, uv: vec2f) -> vec2f {
    return transform_uv_offset(m, uv) + m.uv_offset;
}

fn mesh_texture_space(m: Material, has_uv: bool) -> u32 {
    let projected = select(SPACE_WORLD, SPACE_OBJECT, (m.options & OPTION_OBJECT_SPACE) != 0u);
    return select(projected, SPACE_UV, has_uv && (m.options & OPTION_PROJECTED) == 0u);
}

// Given a point or an offset in all three spaces, returns it in one.
fn select_in_space(space: u32, world: vec3f, object: vec3f, uv: vec2f) -> vec3f {
    return select(select(world, object, space == SPACE_OBJECT), vec3f(uv.x, 0.0, uv.y), space == SPACE_UV);
}

fn select_normal_in_space(space: u32, world: vec3f, object: vec3f) -> vec3f {
    return select(select(world, object, space == SPACE_OBJECT), vec3f(0.0, 1.0, 0.0), space == SPACE_UV);
}
