// Materials on a mesh: UV mapping, and the sources of heights that need a mesh's own space.
#import material/relief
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

// The sampler repeats, so the other wraps keep `inset` repeats away from the border.
fn map_uv(m: Material, uv: vec2f, inset: f32) -> vec2f {
    let at = map_offset(m, uv) + m.uv_offset;
    let folded = select(at, 1.0 - abs(1.0 - 2.0 * fract(at * 0.5)), m.wrap == vec2u(WRAP_MIRROR));
    let margin = clamp(inset, 0.5 / MAP_SIDE, 0.5);
    return select(clamp(folded, vec2f(margin), vec2f(1.0 - margin)), at, m.wrap == vec2u(0u));
}

// The cube map was unfolded into an octahedral map with +Y in the middle.
fn cube_height(m: Material, direction: vec3f) -> f32 {
    let d = direction / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30);
    let folded = (1.0 - abs(d.zx)) * select(vec2f(1.0), vec2f(-1.0), d.xz < vec2f(0.0));
    let uv = clamp(select(d.xz, folded, d.y < 0.0) * 0.5 + 0.5, vec2f(0.5 / MAP_SIDE), vec2f(1.0 - 0.5 / MAP_SIDE));
    return textureSampleLevel(height_maps, trilinear, uv, m.layers.x & LAYER_MASK, 0.0).r + 0.5;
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
