// The alpha of a material's maps alone, for alpha tests. It takes one trilinear sample for each projection and tap.
#import gpuscene/material/cutout
#import gpuscene/material/maps

// Whether a material is cut out or blended.
fn uses_alpha(material: u32) -> bool {
    return EXTENDED_MATERIALS && (material_at(material).options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u;
}

// The opacity map, blended over all projections and taps.
fn blend_opacity(material: u32, footprint: TextureFootprint, pixel_size: f32) -> Opacity {
    let m = material_in(material, footprint.space);
    let extension = extension_in(material, footprint.space);
    let normal = footprint.at.normal;
    // Heights affect the weights only where projections blend.
    var weights = facing_weights(m, normal);
    if countOneBits(positive_mask(weights)) > 1u {
        let filter_width = 0.5 * pixel_size * min_scale(footprint.units_per_metre);
        weights = relief_in(single_material(material), footprint.space, footprint.at.position, normal, filter_width).first_weights;
    }

    var sum = vec4f(0.0);
    var mip = 0.0;
    let total = weights.x + weights.y + weights.z;
    for (var axes = positive_mask(weights); axes != 0u; axes &= axes - 1u) {
        let axis = firstTrailingBit(axes);
        let p = projection(axis, normal);
        let projected = project_footprint(m, p, footprint);
        let layer = select(extension.extra_layers.x, extension.extra_layers.y, p.map == 1u);
        let taps = tap_weights(m, projected_layer(m, p), projected);
        let width = mean_width(projected);
        for (var i = 0u; i < tap_count(m); i++) {
            let tap = sample_opacity(m, layer, projected.uv, i, width);
            sum += weights[axis] * taps[i] * vec4f(tap.coverage, tap.alpha);
            // A blend of soft maps is cut where its mean is: the blend of their coverages says little about it.
            mip += weights[axis] * taps[i] * select(0.0, tap.mip, weights[axis] * taps[i] > 0.99 * total || cutoffs_straddled(tap) > 1.0);
        }
    }
    return Opacity(sum.w / total, sum.xyz / total, mip / total);
}

fn sample_alpha(material: u32, footprint: TextureFootprint, pixel_size: f32) -> f32 {
    return extension_at(material).opacity * blend_opacity(material, footprint, pixel_size).alpha;
}

// cutout_covers_uv for any mapping.
fn cutout_covers(material: u32, footprint: TextureFootprint, pixel_size: f32, vertex_alpha: f32, noise: f32) -> bool {
    let factor = extension_at(material).opacity * vertex_alpha;
    return passes_cutoff(blend_opacity(material, footprint, pixel_size), factor, material_at(material).alpha_cutoff, noise);
}
