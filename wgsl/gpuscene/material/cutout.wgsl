// The alpha test of cut-outs. A mip's mean alpha falls under the cutoff where the cut-out is thin, which would then vanish.
// So the mips also hold the share of texels that pass, and from afar that share of pixels is kept at random
// (after hashed alpha testing, Wyman and McGuire 2017).
#import gpuscene/material/extension
#import gpuscene/material/tiling

// The test goes over from the alpha to the coverage between mip 0 and this one.
const COVERAGE_MIP = 1.5;
// A cutoff counts as one of the three that are stored within this share of the step between them.
const STORED_CUTOFF_MARGIN = 0.1;

// An opacity map, filtered.
struct Opacity {
    alpha: f32,
    coverage: vec3f, // the shares of texels whose alpha is at least 0.25, 0.5 and 0.75
    mip: f32,
}

// `layer` is one of MaterialExtension.extra_layers, and `filter_width` is in repeats.
fn sample_opacity(m: Material, layer: u32, uv: vec2f, tap: u32, filter_width: f32) -> Opacity {
    let mip = color_mip_for(layer, filter_width);
    let texel = sample_layer(layer, map_tap(m, uv, tap, filter_width, color_size(layer)).uv, mip);
    return Opacity(select(texel[0].a, 1.0, layer == LAYER_NO_MAPS), select(texel[1].gba, vec3f(1.0), layer == LAYER_NO_MAPS), mip);
}

// Returns how many of the stored cutoffs have texels on both sides.
fn cutoffs_straddled(opacity: Opacity) -> f32 {
    return dot(vec3f(opacity.coverage * (1.0 - opacity.coverage) > vec3f(1e-3)), vec3f(1.0));
}

// `factor` multiplies the map's alpha, and `noise` is uniform in [0, 1).
fn passes_cutoff(opacity: Opacity, factor: f32, cutoff: f32, noise: f32) -> bool {
    let shares = opacity.coverage;
    // The coverage is taken as linear in the cutoff on each side of 0.5, which is exact for hard edges and for even ramps.
    let quarters = 4.0 * cutoff / max(factor, 1e-6) - 2.0;
    let coverage = saturate(mix(shares.y, select(shares.x, shares.z, quarters > 0.0), abs(quarters)));
    // Between the stored cutoffs that line is a poor guess for texels of similar alpha, which straddle at most one of them.
    // Their mean decides there, and where all or none must pass.
    let is_stored = abs(quarters - clamp(round(quarters), -1.0, 1.0)) < STORED_CUTOFF_MARGIN;
    let varies = (is_stored || cutoffs_straddled(opacity) > 1.0) && cutoff > 0.0 && cutoff <= factor;
    return mix(f32(opacity.alpha * factor >= cutoff), coverage, select(0.0, saturate(opacity.mip / COVERAGE_MIP), varies)) > noise;
}

// The whole test for a material with OPTION_PLAIN_CUTOUT, on a mesh with UVs. `uv` is from transform_uv, and is not yet wrapped.
fn cutout_covers_uv(material: u32, uv: vec2f, filter_width: f32, vertex_alpha: f32, noise: f32) -> bool {
    var m = material_at(material);
    m.hex_cells = vec2f(0.0); // a constant, so that the code for hex tiling is dropped
    let extension = extension_at(material);
    return passes_cutoff(sample_opacity(m, extension.extra_layers.x, uv, 0u, filter_width), extension.opacity * vertex_alpha, m.alpha_cutoff, noise);
}
