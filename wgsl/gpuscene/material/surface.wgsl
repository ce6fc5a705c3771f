// The surface that the maps give at a point: up to three projections of up to two materials, blended.
#import gpuscene/material/maps

// Samples one projection. The normal is in texture space, and not of unit length.
fn sample_projection(m: Material, extension: MaterialExtension, axis: u32, footprint: TextureFootprint, weight: f32) -> Surface {
    let normal = footprint.at.normal;
    let p = projection(axis, normal);
    var s = sample_maps(m, extension, p.map, project_footprint(m, p, footprint), weight);
    // The map's normal is blended with the base's in the projection's frame (Golus 2017). Whiteout blending adds their tilts and
    // multiplies their outward parts, and UDN keeps the base's outward part (both in Barré-Brisebois and Hill 2012).
    let udn = EXTENDED_MATERIALS && (m.options & OPTION_UDN) != 0u && footprint.space != SPACE_UV;
    s.normal = p.right * (s.normal.x + dot(normal, p.right)) + p.up * (s.normal.y + dot(normal, p.up))
        + p.outward * select(s.normal.z, 1.0, udn) * dot(normal, p.outward);
    return s;
}

// Added to both sides of a ratio of albedos, so that it stays bounded for a dark map.
const ALBEDO_RATIO_BIAS = 0.01;

// Blends the projections of both materials, each with three weights.
//
// With `magnified`, it samples a level of material/variation. The footprint is then measured from the world's origin,
// and the albedo that it returns is a factor: the map over its own mean.
fn blend_projections(blend: MaterialBlend, first_weights: vec3f, second_weights: vec3f, footprint: TextureFootprint, magnified: bool) -> Surface {
    let normal = footprint.at.normal;
    var sum = Surface();
    var total = 0.0;
    // Bits 0 to 2 are the first material's axes, and 3 to 5 the second's.
    let least = select(MIN_SAMPLED_WEIGHT, APPROXIMATE_MIN_WEIGHT, approximates_materials());
    let wanted = positive_mask(first_weights - least) | (positive_mask(second_weights - least) << 3u);
    for (var bits = wanted; bits != 0u; bits &= bits - 1u) {
        let bit = firstTrailingBit(bits);
        let axis = bit % 3u;
        let weight = select(first_weights, second_weights, bit >= 3u)[axis];
        var m = material_in(blend.materials[bit / 3u], footprint.space);
        m.origin_u = select(m.origin_u, vec3f(0.0), magnified);
        m.origin_v = select(m.origin_v, vec3f(0.0), magnified);
        var extension = MaterialExtension();
#if EXTENDED_MATERIALS
        extension = extension_in(blend.materials[bit / 3u], footprint.space);
        extension.extra_layers = select(extension.extra_layers, vec2u(LAYER_NO_MAPS), magnified);
        extension.detail_layers = select(extension.detail_layers, vec2u(LAYER_NO_MAPS), magnified);
#endif
        var s = sample_projection(m, extension, axis, footprint, weight);
        if magnified {
            let mean = mean_color(projected_layer(m, projection(axis, normal))) * m.color;
            s.albedo = mix(vec3f(1.0), (s.albedo + ALBEDO_RATIO_BIAS) / (mean + ALBEDO_RATIO_BIAS), m.variation);
            s.normal = mix(normal, s.normal, select(0.0, m.variation, m.relief > 0.0));
        }
        sum = add_weighted(sum, s, weight);
        total += weight;
    }
    sum = add_weighted(Surface(), sum, 1.0 / total);
    sum.normal = normalize(sum.normal);
    sum.weights = select(first_weights + second_weights, vec3f(0.0), footprint.space == SPACE_UV);
#if !EXTENDED_MATERIALS
    sum.alpha = 1.0;
    sum.emission = vec3f(0.0);
#endif
    return sum;
}
