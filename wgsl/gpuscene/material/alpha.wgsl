// The alpha of a material's maps, without the rest of its surface: one sample for each projection and tap.
#import gpuscene/material/surface

fn is_see_through(material: u32) -> bool {
    return RICH_MAPS && (materials[material].options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u;
}

fn mapped_alpha(material: u32, chart: MapChart, pixel: f32) -> f32 {
    let m = material_in(material, chart.space);
    let finish = finish_in(material, chart.space);
    let normal = chart.at.normal;
    var weights = facing_weights(m, normal);
    let blended = countOneBits(axes_of(weights)) > 1u;
    for (var i = 0u; i < u32(blended); i++) {
        weights = relief_in(MaterialBlend(vec2u(material), vec2f(1.0, 0.0)), chart.space, chart.at.position, normal, 0.5 * pixel * chart_scale(chart.per_metre)).first;
    }

    var sum = 0.0;
    for (var axes = axes_of(weights); axes != 0u; axes &= axes - 1u) {
        let axis = firstTrailingBit(axes);
        let p = projection(axis, normal);
        let w = map_window(m, p, chart);
        let layer = select(finish.extras.x, finish.extras.y, p.map == 1u);
        let shares = tap_shares(m, layer_of(m, p), w);
        let size = window_mean_size(w);
        for (var i = 0u; i < map_taps(m); i++) {
            let uv = map_tap(m, w.uv, i, size, vec2f(map_sizes.side)).uv;
            let alpha = textureSampleLevel(color_maps, trilinear, uv, layer & LAYER_MASK, mip_for(size, map_sizes.side)).a;
            sum += weights[axis] * shares[i] * select(alpha, 1.0, layer == NO_MAPS);
        }
    }
    return finish.opacity * sum / (weights.x + weights.y + weights.z);
}
