// Anisotropic filtering, as a row of trilinear samples along the pixel's footprint.
//
// A sampler could do it, but each adapter does it differently, and Mesa's software one takes
// minutes over a footprint that spans many repeats.
#import gpuscene/material/table

const MAX_ANISOTROPY = 8.0;

// Returns the colour map's and the data map's mean over the parallelogram of two uv offsets.
fn filter_maps(layer: u32, uv: vec2f, across: vec2f, down: vec2f) -> mat2x4f {
    let side = map_sizes.side;
    let long = select(across, down, dot(down, down) > dot(across, across));
    let length_texels = max(length(long) * side, 1.0);
    let width_texels = abs(across.x * down.y - across.y * down.x) * side * side / length_texels;
    let texels_per_sample = max(max(width_texels, length_texels / MAX_ANISOTROPY), 1.0);
    // Trilinear samples overlap, so a row may be a little short. At the last mip, one says it all.
    let count = select(clamp(ceil(length_texels / texels_per_sample - 0.5), 1.0, MAX_ANISOTROPY), 1.0, texels_per_sample >= side);
    let mip = log2(texels_per_sample);

    var color = vec4f(0.0);
    var data = vec4f(0.0);
    for (var i = 0u; i < min(u32(count), u32(MAX_ANISOTROPY)); i++) {
        let at = uv + long * ((f32(i) + 0.5) / count - 0.5);
        color += textureSampleLevel(color_maps, trilinear, at, layer, mip);
        data += textureSampleLevel(data_maps, trilinear, at, layer, mip);
    }
    return mat2x4f(color / count, data / count);
}
