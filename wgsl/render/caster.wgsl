// Draws a shadow map. With INSPECTS, what is see-through leaves holes in it.
#import render/vertex
#if INSPECTS
#import gpuscene/hit

// A threshold for each texel of a 4x4 block, spread evenly (Bayer 1973). Filtering turns them into a partial shadow.
fn dither(texel: vec2u) -> f32 {
    let crossed = texel.x ^ texel.y;
    return (f32(((crossed & 1u) << 3u) | ((texel.y & 1u) << 2u) | (crossed & 2u) | ((texel.y & 2u) >> 1u)) + 0.5) / 16.0;
}

@fragment
fn fragment(in: Varyings) {
    let across = dpdx(in.position);
    let down = dpdy(in.position);
    let options = options_in(in);
    var alpha = 1.0;
    for (var i = 0u; i < u32((options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u); i++) {
        let texel = min(length(across), length(down));
        let sight = Sight(normalize(cross(across / texel, down / texel)), texel, across, down, 0.0, frame.eye);
        alpha = hit_alpha(find_hit(in.position, in.data, in.root, sight, false));
    }
    if alpha < select(materials[in.material].alpha_cutoff, dither(vec2u(in.clip.xy)), (options & OPTION_BLEND) != 0u) {
        discard;
    }
}
#endif
