// Anisotropic filtering, as a row of trilinear samples along the footprint's major axis (after McCormack et al. 1999).
//
// A sampler could do this, but each adapter does it differently, and Mesa's software adapter takes
// minutes over a footprint that spans many repeats.
#import gpuscene/material/approximation
#import gpuscene/material/packing

const MAX_ANISOTROPY = 8.0;

// Returns the means of a layer of color_maps and of data_maps over a parallelogram. `weight` is their share of the pixel.
fn filter_maps(layer: u32, uv: vec2f, duvdx: vec2f, duvdy: vec2f, weight: f32) -> mat2x4f {
    let size = color_size(layer);
    let side = max(size.x, size.y);
    let major_axis = select(duvdx, duvdy, dot(duvdy * size, duvdy * size) > dot(duvdx * size, duvdx * size));
    let length_texels = max(length(major_axis * size), 1.0);
    let width_texels = abs(duvdx.x * duvdy.y - duvdx.y * duvdy.x) * size.x * size.y / length_texels;
    let texels_per_sample = max(max(width_texels, length_texels / MAX_ANISOTROPY), 1.0);
    // Trilinear samples overlap, so the row may be half a sample short. The last mip is one texel, and needs one sample.
    let density = select(1.0, min(sample_density * weight, 1.0), approximates_materials());
    let count = select(clamp(ceil(density * length_texels / texels_per_sample - 0.5), 1.0, MAX_ANISOTROPY), 1.0, texels_per_sample >= side);
    let mip = log2(texels_per_sample);

    var color = vec4f(0.0);
    var data = vec4f(0.0);
    for (var i = 0u; i < min(u32(count), u32(MAX_ANISOTROPY)); i++) {
        let at = uv + major_axis * ((f32(i) + 0.5) / count - 0.5);
        let texel = sample_layer(layer, at, mip);
        color += texel[0];
        data += texel[1];
    }
    return mat2x4f(color / count, data / count);
}
