// Whether a caster blocks the light at a texel. Cut-outs leave holes in a shadow map, and blended surfaces are dithered.
#import gpuscene/hit
#import gpuscene/mesh/geometry
#import gpuscene/roots
#import render/shadow/batch

// The threshold of a 4x4 ordered dither (Bayer 1973). The lookup's filter averages it into a partial shadow.
fn bayer_threshold(texel: vec2u) -> f32 {
    let crossed = texel.x ^ texel.y;
    return (f32(((crossed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (crossed & 2u) | ((texel.y & 2u) >> 1u)) + 0.5) / 16.0;
}

struct AlphaTest {
    options: u32, // of the material; 0 on the terrain, which is always opaque
    cutoff: f32,
}

fn alpha_test_of(root: u32) -> AlphaTest {
    let mesh_root = max(root, TERRAIN_ROOTS) - TERRAIN_ROOTS;
    let instance = instance_of_root(mesh_root);
    let material = select(0u, face_material(instance, face_of_root(instance, mesh_root)).material, is_mesh_root(root));
    return AlphaTest(select(0u, material_at(material).options & (OPTION_CUTOUT | OPTION_BLEND), is_mesh_root(root)), material_at(material).alpha_cutoff);
}

// The point is given as to find_hit. `dx` and `dy` lead from it to the triangle's points at the next texels.
fn passes_alpha_test(test: AlphaTest, position: vec3f, data: vec3f, root: u32, dx: vec3f, dy: vec3f, texel: vec2u) -> bool {
    // There is no parallax march, so the ray only sets the filter's footprint. It runs along the triangle's normal.
    let size = min(length(dx), length(dy));
    let ray = RayDifferential(normalize(cross(dy / size, dx / size)), size, dx, dy, 1.0, 0.0, batch.eye);
    let alpha = hit_alpha(find_hit(position, data, root, ray, false));
    return alpha >= select(test.cutoff, bayer_threshold(texel), (test.options & OPTION_BLEND) != 0u);
}
