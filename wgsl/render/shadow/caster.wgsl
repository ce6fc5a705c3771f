// The hardware's part of a shadow map. With EVAL_MATERIAL, cut-outs leave holes in it and blended surfaces are dithered.
#import render/raster/vertex
#if EVAL_MATERIAL
#import gpuscene/hit

// The threshold of a 4x4 ordered dither (Bayer 1973). The lookup's filter averages it into a partial shadow.
fn bayer_threshold(texel: vec2u) -> f32 {
    let crossed = texel.x ^ texel.y;
    return (f32(((crossed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (crossed & 2u) | ((texel.y & 2u) >> 1u)) + 0.5) / 16.0;
}

@fragment
fn fragment(in: Varyings) {
    let dx = dpdx(in.position);
    let dy = dpdy(in.position);
    let options = mesh_material_options(in);
    var alpha = 1.0;
    for (var i = 0u; i < u32((options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u); i++) {
        // There is no parallax march, so the ray only sets the filter's footprint. It runs along the triangle's normal.
        let texel = min(length(dx), length(dy));
        let ray = RayDifferential(normalize(cross(dx / texel, dy / texel)), texel, dx, dy, 0.0, frame.eye);
        alpha = hit_alpha(find_hit(in.position, in.data, in.root, ray, false));
    }
    if alpha < select(materials[in.material].alpha_cutoff, bayer_threshold(vec2u(in.clip.xy)), (options & OPTION_BLEND) != 0u) {
        discard;
    }
}
#endif
