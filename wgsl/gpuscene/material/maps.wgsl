// Sampling a material's maps in one projection.
#import gpuscene/material/anisotropy
#import gpuscene/material/extension
#import gpuscene/material/footprint
#import gpuscene/material/relief

// The material properties of a point, before lighting. Users' surface functions see this struct: see docs/materials.md.
struct Surface {
    albedo: vec3f,
    metallic: f32,
    normal: vec3f, // in tangent space in this module, in texture space in material/surface, and in the world from surface_at
    occlusion: f32,
    smoothness: f32,
    weights: vec3f, // of the three projections
    alpha: f32,
    emission: vec3f,
}

// Returns sum + s * weight.
fn add_weighted(sum: Surface, s: Surface, weight: f32) -> Surface {
    return Surface(sum.albedo + s.albedo * weight, sum.metallic + s.metallic * weight, sum.normal + s.normal * weight,
        sum.occlusion + s.occlusion * weight, sum.smoothness + s.smoothness * weight, sum.weights + s.weights * weight,
        sum.alpha + s.alpha * weight, sum.emission + s.emission * weight);
}

// A tap, projection or material with less weight than this, about one step of an 8-bit map, is not sampled.
const MIN_SAMPLED_WEIGHT = 0.004;
// The detail albedo that changes nothing: sRGB 128 in linear light.
const NEUTRAL_DETAIL_ALBEDO = 0.21586;

// 128 of 255 is exactly no tilt.
fn decode_normal_map(texel: vec2f) -> vec3f {
    let tilt = (texel * 255.0 - 128.0) / 127.0;
    return vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
}

// The tangent-space normal of the height map, from central differences of one texel of the mip.
fn normal_from_heights(m: Material, layer: u32, uv: vec2f, filter_width: f32, repeats_per_metre: vec2f) -> vec3f {
    let size = height_size(layer);
    let mip = mip_for(filter_width, height_min_side(layer));
    let texel_size = exp2(mip) / size;
    var difference = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let offset = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u) * select(1.0, -1.0, (i & 1u) == 1u);
        difference += offset * sample_height(layer, wrapped_tap(m, uv + offset * texel_size, filter_width, size).uv, mip);
    }
    return normalize(vec3f(difference * m.relief * vec2f(-repeats_per_metre.x, repeats_per_metre.y) / (2.0 * texel_size), 1.0));
}

// Samples one tap of the side maps (`map` 0) or the top maps (1).
fn sample_tap(m: Material, extension: MaterialExtension, map: u32, footprint: UVFootprint, index: u32, weight: f32) -> Surface {
    let layer = select(m.layers.x, m.layers.y, map == 1u);
    let width = max(length(footprint.duvdx), length(footprint.duvdy));
    let tap = map_tap(m, footprint.uv, index, width, color_size(layer));
    let duvdx = tap.jacobian * footprint.duvdx;
    let duvdy = tap.jacobian * footprint.duvdy;
    let texel = filter_maps(layer, tap.uv, duvdx, duvdy, weight);
    let untextured = (layer & LAYER_NO_MAPS) != 0u;
    let color = select(texel[0], vec4f(1.0), untextured);
    let data = select(texel[1], vec4f(128.0, 128.0, 255.0, 255.0) / 255.0, untextured); // a flat normal, and factors of 1
    var s = Surface(color.rgb * m.color, color.a * m.metallic, decode_normal_map(data.xy), data.z, 1.0 - data.w * m.roughness,
        vec3f(0.0), 1.0, vec3f(0.0));
#if EXTENDED_MATERIALS
    s.normal = normalize(vec3f(s.normal.xy * extension.normal_scale, s.normal.z));
    s.occlusion = mix(1.0, s.occlusion, extension.occlusion_strength);
#endif
#if NORMALS_FROM_HEIGHTS
    if (layer & LAYER_NORMALS_FROM_HEIGHTS) != 0u {
        let uv = map_tap(m, footprint.uv, index, 0.0, height_size(layer)).uv;
        s.normal = normal_from_heights(m, layer, uv, 0.5 * mean_width(footprint), footprint.repeats_per_metre);
    }
#endif
    // This undoes the tap's rotation, which is in UVs, where v points down the image.
    let flip_v = vec2f(1.0, -1.0);
    s.normal = vec3f(((s.normal.xy * flip_v) * tap.rotation) * flip_v, s.normal.z);

#if EXTENDED_MATERIALS
    let extra_layer = select(extension.extra_layers.x, extension.extra_layers.y, map == 1u);
    var extras = mat2x4f(vec4f(1.0), vec4f(1.0));
    if extra_layer != LAYER_NO_MAPS {
        var uv = tap.uv;
#if PACKED_LAYERS
        uv = map_tap(m, footprint.uv, index, width, color_size(extra_layer)).uv; // its texels can be of another size
#endif
        extras = filter_maps(extra_layer, uv, duvdx, duvdy, weight);
    }
    s.emission = extras[0].rgb * extension.emission;
    s.alpha = extras[0].a * extension.opacity;

    let detail_layer = select(extension.detail_layers.x, extension.detail_layers.y, map == 1u);
    if detail_layer != LAYER_NO_MAPS {
        let scale = extension.detail_scale;
        let detail = filter_maps(detail_layer, footprint.uv * scale, footprint.duvdx * scale, footprint.duvdy * scale, weight);
        let mask = extras[1].r;
        s.albedo = saturate(s.albedo * mix(vec3f(1.0), detail[0].rgb / NEUTRAL_DETAIL_ALBEDO, mask * extension.detail_albedo));
        let detail_normal = decode_normal_map(detail[1].xy);
        let scaled = normalize(vec3f(detail_normal.xy * mask * extension.detail_normal, detail_normal.z));
        s.normal = normalize(vec3f(s.normal.xy + scaled.xy, s.normal.z * scaled.z)); // whiteout blending
    }
#endif
    return s;
}

// The weights of a projection's taps. They are those of its heights, so that colours match the relief.
fn tap_weights(m: Material, layer: u32, footprint: UVFootprint) -> vec3f {
#if HEX_OR_BIPLANAR
    if m.hex_cells.x > 0.0 {
        return tiled_height(m, layer, footprint.uv, 0.5 * mean_width(footprint)).xyz;
    }
#endif
    return vec3f(1.0, 0.0, 0.0);
}

// Samples and blends all the taps of one projection, which has some weight in the pixel.
fn sample_maps(m: Material, extension: MaterialExtension, map: u32, footprint: UVFootprint, weight: f32) -> Surface {
#if HEX_OR_BIPLANAR
    let weights = max(tap_weights(m, select(m.layers.x, m.layers.y, map == 1u), footprint) - MIN_SAMPLED_WEIGHT, vec3f(0.0));
    var sum = Surface();
    for (var taps = positive_mask(weights); taps != 0u; taps &= taps - 1u) {
        let i = firstTrailingBit(taps);
        let share = weights[i] / (weights.x + weights.y + weights.z);
        sum = add_weighted(sum, sample_tap(m, extension, map, footprint, i, weight * share), share);
    }
    sum.normal = normalize(sum.normal);
    return sum;
#else
    return sample_tap(m, extension, map, footprint, 0u, weight);
#endif
}
