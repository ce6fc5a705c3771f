// The settings of each material that only the less common features need. They are apart from Material
// because a uniform buffer holds only 64 KiB, and because most scenes' shaders never read them.
#import gpuscene/material/table

struct MaterialExtension {
    emission: vec3f,
    opacity: f32,
    // Layers for the side maps and the top maps, or LAYER_NO_MAPS.
    extra_layers: vec2u,  // emission and opacity in color_maps; the detail mask and the coverage in data_maps
    detail_layers: vec2u, // detail albedo in color_maps; the detail normal in data_maps
    detail_scale: vec2f,  // repeats of the detail maps per repeat of the others
    detail_albedo: f32,   // strengths
    detail_normal: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    surface_function: u32, // its number plus 1, or 0 for none
    first_parameter: u32,  // that function's index in parameter_values
    parallax_mode: u32,    // a PARALLAX_ constant. The next three are material.Parallax's settings
    shallow_steps: u32,
    search_steps: u32,
    parallax_bias: f32,
}

@group(2) @binding(6) var<uniform> material_extensions: array<MaterialExtension, UNIFORM_MATERIALS>;

fn extension_at(index: u32) -> MaterialExtension {
#if MATERIALS_IN_TEXTURE
    let first = first_record_of(index) + RECORDS_BEFORE_EXTENSION;
    let emission = float_record(first);
    let layers = record_at(first + 1u);
    let detail = float_record(first + 2u);
    let others = record_at(first + 3u);
    let parallax = record_at(first + 4u);
    return MaterialExtension(emission.rgb, emission.w, layers.xy, layers.zw, detail.xy, detail.z, detail.w,
        bitcast<f32>(others.x), bitcast<f32>(others.y), others.z, others.w, parallax.x, parallax.y, parallax.z, bitcast<f32>(parallax.w));
#else
    return material_extensions[index];
#endif
}

// The counterpart of material_in.
fn extension_in(index: u32, space: u32) -> MaterialExtension {
    var extension = extension_at(index);
    // Material.origin_u leaves out whole periods, so in world space the detail maps must repeat a whole number of times in one.
    let periodic = max(round(extension.detail_scale * TILING_PERIOD), vec2f(1.0)) / TILING_PERIOD;
    extension.detail_scale = select(extension.detail_scale, periodic, space == SPACE_WORLD);
    extension.extra_layers.y = select(extension.extra_layers.y, extension.extra_layers.x, space == SPACE_UV);
    extension.detail_layers.y = select(extension.detail_layers.y, extension.detail_layers.x, space == SPACE_UV);
    return extension;
}
