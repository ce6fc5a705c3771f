// An optional second texture of the visibility buffer, about the triangle that covers a pixel:
//
//   x   the distance to its nearest edge in pixels, as a half float; and above that 16 bits of its patch's hash
//   y   its depth, for when the depth buffer holds a parallax hit or a peeling key; 0 where nothing was drawn

fn pack_triangle_info(edge_distance: f32, patch_hash: u32, depth: f32) -> vec2u {
    return vec2u(pack2x16float(vec2f(min(edge_distance, 1e3), 0.0)) | (patch_hash << 16u), bitcast<u32>(depth));
}

fn distance_to_edge(info: vec2u) -> f32 {
    return unpack2x16float(info.x).x;
}

// Five bits of the hash for each channel.
fn patch_color(info: vec2u) -> vec3f {
    return vec3f((vec3u(info.x) >> vec3u(16u, 21u, 26u)) & vec3u(31u)) / 31.0;
}

// The clamp is for the placeholder of one texel.
fn load_triangle_info(source: texture_2d<u32>, pixel: vec2i) -> vec2u {
    return textureLoad(source, min(vec2u(pixel), textureDimensions(source) - 1u), 0).xy;
}
