// From radiance to sRGB bytes: tone mapping, antialiasing and dither.
#import common/srgb
#import render/frame
#import render/post/dither
#import render/post/fxaa
#import render/post/tone_curves

#if PACKED
@group(0) @binding(AT_COLOR_OUT) var color_out: texture_storage_2d<r32uint, write>;
#else
@group(0) @binding(AT_COLOR_OUT) var color_out: texture_storage_2d<rgba8unorm, write>;
#endif

// The curve applies to the colour without its coverage. The result is premultiplied again.
fn tone_mapped_pixel(pixel: vec2i) -> vec4f {
    let color = load_radiance(pixel);
    return vec4f(tone_map(color.rgb / max(color.a, 1e-4)), 1.0) * color.a;
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn tonemap(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let pixel = vec2i(id.xy);
    var color = tone_mapped_pixel(pixel);
#if FXAA
    let blend = fxaa_blend(pixel);
    color = mix(color, tone_mapped_pixel(pixel + vec2i(blend.xy)), blend.z);
#endif
    // Alpha is multiplied in after encoding, as PNG writers and canvases expect.
    let encoded = saturate(encode_srgb(color.rgb / max(color.a, 1e-4)) + dither_at(vec2f(pixel) + vec2f(frame.first_pixel)));
#if PACKED
    textureStore(color_out, id.xy, vec4u(pack4x8unorm(vec4f(encoded, 1.0) * color.a)));
#else
    textureStore(color_out, id.xy, round_to_bytes(vec4f(encoded, 1.0) * color.a));
#endif
}
