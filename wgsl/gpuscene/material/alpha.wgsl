// The alpha of a material's maps alone, for alpha tests. It takes one trilinear sample for each projection and tap.
#import gpuscene/material/maps

// Whether a material is cut out or blended.
fn uses_alpha(material: u32) -> bool {
    return EXTENDED_MATERIALS && (material_at(material).options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u;
}

fn sample_alpha(material: u32, footprint: TextureFootprint, pixel_size: f32) -> f32 {
    let m = material_in(material, footprint.space);
    let extension = extension_in(material, footprint.space);
    let normal = footprint.at.normal;
    // Heights affect the weights only where projections blend.
    var weights = facing_weights(m, normal);
    if countOneBits(positive_mask(weights)) > 1u {
        let filter_width = 0.5 * pixel_size * min_scale(footprint.units_per_metre);
        weights = relief_in(single_material(material), footprint.space, footprint.at.position, normal, filter_width).first_weights;
    }

    var sum = 0.0;
    for (var axes = positive_mask(weights); axes != 0u; axes &= axes - 1u) {
        let axis = firstTrailingBit(axes);
        let p = projection(axis, normal);
        let projected = project_footprint(m, p, footprint);
        let layer = select(extension.extra_layers.x, extension.extra_layers.y, p.map == 1u);
        let taps = tap_weights(m, projected_layer(m, p), projected);
        let width = mean_width(projected);
        for (var i = 0u; i < tap_count(m); i++) {
            let uv = map_tap(m, projected.uv, i, width, vec2f(map_sizes.color_side)).uv;
            let alpha = textureSampleLevel(color_maps, trilinear, uv, layer & LAYER_MASK, mip_for(width, map_sizes.color_side)).a;
            sum += weights[axis] * taps[i] * select(alpha, 1.0, layer == LAYER_NO_MAPS);
        }
    }
    return extension.opacity * sum / (weights.x + weights.y + weights.z);
}
