// Anisotropic filtering, as a row of trilinear samples along the footprint's major axis (after McCormack et al. 1999).
//
// A sampler could do this, but each adapter does it differently, and Mesa's software adapter takes
// minutes over a footprint that spans many repeats.
#import gpuscene/material/approximation
#import gpuscene/material/table

const MAX_ANISOTROPY = 8.0;

// Returns the means of a layer of color_maps and of data_maps over a parallelogram. `weight` is their share of the pixel.
fn filter_maps(layer: u32, uv: vec2f, duvdx: vec2f, duvdy: vec2f, weight: f32) -> mat2x4f {
    let side = map_sizes.color_side;
    let major_axis = select(duvdx, duvdy, dot(duvdy, duvdy) > dot(duvdx, duvdx));
    let length_texels = max(length(major_axis) * side, 1.0);
    let width_texels = abs(duvdx.x * duvdy.y - duvdx.y * duvdy.x) * side * side / length_texels;
    let texels_per_sample = max(max(width_texels, length_texels / MAX_ANISOTROPY), 1.0);
    // Trilinear samples overlap, so the row may be half a sample short. The last mip is one texel, and needs one sample.
    let density = select(1.0, min(sample_density * weight, 1.0), approximates_materials());
    let count = select(clamp(ceil(density * length_texels / texels_per_sample - 0.5), 1.0, MAX_ANISOTROPY), 1.0, texels_per_sample >= side);
    let mip = log2(texels_per_sample);

    var color = vec4f(0.0);
    var data = vec4f(0.0);
    for (var i = 0u; i < min(u32(count), u32(MAX_ANISOTROPY)); i++) {
        let at = uv + major_axis * ((f32(i) + 0.5) / count - 0.5);
        color += textureSampleLevel(color_maps, trilinear, at, layer, mip);
        data += textureSampleLevel(data_maps, trilinear, at, layer, mip);
    }
    return mat2x4f(color / count, data / count);
}
