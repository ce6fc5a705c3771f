// What the geometry pass can note of a pixel besides its point: in x the pixels to its triangle's nearest edge
// and a colour for its patch, and in y the depth of that triangle, for when the depth buffer holds something else.

fn pack_marks(to_edge: f32, tag: u32, depth: f32) -> vec2u {
    return vec2u(pack2x16float(vec2f(min(to_edge, 1e3), 0.0)) | (tag << 16u), bitcast<u32>(depth));
}

fn distance_to_edge(marks: vec2u) -> f32 {
    return unpack2x16float(marks.x).x;
}

fn patch_color(marks: vec2u) -> vec3f {
    return vec3f((vec3u(marks.x) >> vec3u(16u, 21u, 26u)) & vec3u(31u)) / 31.0;
}

// A frame that needs no marks has one texel of zeros in their place.
fn load_marks(source: texture_2d<u32>, pixel: vec2i) -> vec2u {
    return textureLoad(source, min(vec2u(pixel), textureDimensions(source) - 1u), 0).xy;
}
