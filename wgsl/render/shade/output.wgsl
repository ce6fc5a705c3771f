// Where deferred shading writes a pixel.

@group(0) @binding(AT_IN_FRONT) var in_front: texture_2d<f32>; // a placeholder of one texel if nothing is blended
@group(0) @binding(AT_RADIANCE_OUT) var radiance_out: texture_storage_2d<rgba16float, write>;
@group(0) @binding(AT_VALUES_OUT) var values_out: texture_storage_2d<rgba32uint, write>; // of one texel unless the view depth is kept

// Composites a premultiplied colour under the blended layers in front. The view depth is 0 for the sky.
fn store_pixel(pixel: vec2i, color: vec4f, view_depth: f32) {
    let front = textureLoad(in_front, min(vec2u(pixel), textureDimensions(in_front) - 1u), 0);
    textureStore(radiance_out, pixel, front + color * (1.0 - front.a));
    if all(vec2u(pixel) < textureDimensions(values_out)) {
        textureStore(values_out, pixel, vec4u(0u, 0u, 0u, bitcast<u32>(view_depth)));
    }
}
