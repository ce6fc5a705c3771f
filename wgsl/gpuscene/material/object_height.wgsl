// The sources of heights that are evaluated in a mesh's object space: a cube map, or a user's displacement function.
#import gpuscene/material/relief
#if DISPLACEMENT_0
#import user/displacement_0
#endif
#if DISPLACEMENT_1
#import user/displacement_1
#endif
#if DISPLACEMENT_2
#import user/displacement_2
#endif
#if DISPLACEMENT_3
#import user/displacement_3
#endif

// A point of a mesh's base surface, in object space.
struct ObjectPoint {
    position: vec3f,
    normal: vec3f,
    uv: vec2f, // the mesh's own, before the material's transform
}

// The cube map is stored as an octahedral map (Cigolle et al. 2014) with +Y in the middle.
fn cube_height(m: Material, direction: vec3f) -> f32 {
    let d = direction / max(abs(direction.x) + abs(direction.y) + abs(direction.z), 1e-30);
    let folded = (1.0 - abs(d.zx)) * select(vec2f(1.0), vec2f(-1.0), d.xz < vec2f(0.0));
    let margin = 0.5 / height_size(m.layers.x);
    let uv = clamp(select(d.xz, folded, d.y < 0.0) * 0.5 + 0.5, margin, 1.0 - margin);
    return sample_height(m.layers.x, uv, 0.0);
}

// The height, from 0 to 1, of a material whose height_source is not HEIGHTS_FROM_MAP.
fn object_height(m: Material, at: ObjectPoint) -> f32 {
    var height = cube_height(m, at.position);
#if DISPLACEMENT_0
    if m.height_source == HEIGHTS_FROM_FUNCTION { height = displacement_0(at.position, at.normal, at.uv); }
#endif
#if DISPLACEMENT_1
    if m.height_source == HEIGHTS_FROM_FUNCTION + 1u { height = displacement_1(at.position, at.normal, at.uv); }
#endif
#if DISPLACEMENT_2
    if m.height_source == HEIGHTS_FROM_FUNCTION + 2u { height = displacement_2(at.position, at.normal, at.uv); }
#endif
#if DISPLACEMENT_3
    if m.height_source == HEIGHTS_FROM_FUNCTION + 3u { height = displacement_3(at.position, at.normal, at.uv); }
#endif
    return saturate(height); // the bounds for culling rely on this range
}
