// From radiance to sRGB bytes: tone mapping, antialiasing and dither.
#import common/srgb
#import render/frame
#import render/post/fxaa
#import render/post/tone_curves

@group(0) @binding(AT_COLOR_OUT) var color_out: texture_storage_2d<r32uint, write>;

// The curve applies to the colour without its coverage. The result is premultiplied again.
fn tone_mapped_pixel(pixel: vec2i) -> vec4f {
    let color = load_radiance(pixel);
    return vec4f(tone_map(color.rgb / max(color.a, 1e-4)), 1.0) * color.a;
}

// From 0 to 1 (Jimenez 2014).
fn interleaved_gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn tonemap(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let pixel = vec2i(id.xy);
    var color = tone_mapped_pixel(pixel);
    for (var i = 0u; i < fxaa.enabled; i++) { // not an `if`, which a software adapter would always run
        let blend = fxaa_blend(pixel);
        color = mix(color, tone_mapped_pixel(pixel + vec2i(blend.xy)), blend.z);
    }
    // One step of dither, without which a clear sky shows bands. Alpha is multiplied in after encoding, as PNG writers and canvases expect.
    let noise = interleaved_gradient_noise(vec2f(pixel) + vec2f(frame.first_pixel));
    let encoded = saturate(encode_srgb(color.rgb / max(color.a, 1e-4)) + (noise - 0.5) / 256.0);
    textureStore(color_out, id.xy, vec4u(pack4x8unorm(vec4f(encoded, 1.0) * color.a)));
}
