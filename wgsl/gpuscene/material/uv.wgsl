// Materials on a mesh: UV mapping, and the sources of heights that need a mesh's own space.
#import gpuscene/material/relief
#if FUNCTION_0
#import user/displacement_0
#endif
#if FUNCTION_1
#import user/displacement_1
#endif
#if FUNCTION_2
#import user/displacement_2
#endif
#if FUNCTION_3
#import user/displacement_3
#endif

// A point of a mesh in the mesh's own space.
struct Local {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
}

fn map_offset(m: Material, uv_offset: vec2f) -> vec2f {
    return m.uv_from_u * uv_offset.x + m.uv_from_v * uv_offset.y;
}

fn map_uv(m: Material, uv: vec2f) -> vec2f {
    return map_offset(m, uv) + m.uv_offset;
}

fn space_on_mesh(m: Material, has_uv: bool) -> u32 {
    let projected = select(SPACE_WORLD, SPACE_OBJECT, (m.options & OPTION_OBJECT_SPACE) != 0u);
    return select(projected, SPACE_UV, has_uv && (m.options & OPTION_PROJECTED) == 0u);
}

// Picks a point or an offset, of three that are the same one in each space.
fn in_space(space: u32, world: vec3f, object: vec3f, uv: vec2f) -> vec3f {
    return select(select(world, object, space == SPACE_OBJECT), vec3f(uv.x, 0.0, uv.y), space == SPACE_UV);
}

fn normal_in_space(space: u32, world: vec3f, object: vec3f) -> vec3f {
    return select(select(world, object, space == SPACE_OBJECT), vec3f(0.0, 1.0, 0.0), space == SPACE_UV);
}

// The cube map was unfolded into an octahedral map with +Y in the middle.
fn cube_height(m: Material, direction: vec3f) -> f32 {
    let d = direction / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30);
    let folded = (1.0 - abs(d.zx)) * select(vec2f(1.0), vec2f(-1.0), d.xz < vec2f(0.0));
    let uv = clamp(select(d.xz, folded, d.y < 0.0) * 0.5 + 0.5, 0.5 / map_sizes.heights, 1.0 - 0.5 / map_sizes.heights);
    return stored_height(m.layers.x, uv, 0.0);
}

// The height, from 0 to 1, of a material whose source is a cube map or a function.
fn local_height(m: Material, at: Local) -> f32 {
    var height = cube_height(m, at.position);
#if FUNCTION_0
    if m.height_source == HEIGHTS_FROM_FUNCTION { height = displacement_0(at.position, at.normal, at.uv); }
#endif
#if FUNCTION_1
    if m.height_source == HEIGHTS_FROM_FUNCTION + 1u { height = displacement_1(at.position, at.normal, at.uv); }
#endif
#if FUNCTION_2
    if m.height_source == HEIGHTS_FROM_FUNCTION + 2u { height = displacement_2(at.position, at.normal, at.uv); }
#endif
#if FUNCTION_3
    if m.height_source == HEIGHTS_FROM_FUNCTION + 3u { height = displacement_3(at.position, at.normal, at.uv); }
#endif
    return saturate(height); // bounds rely on it
}
