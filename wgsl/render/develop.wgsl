// Develops a view's values into colours for a screen.
#import render/frame
#if LIT
#import render/post/tone_curves
#import render/antialias
#endif

@group(0) @binding(16) var shapes: texture_2d<u32>;
@group(0) @binding(17) var developed: texture_storage_2d<r32uint, write>;

// IEC 61966-2-1.
fn encode_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(max(linear, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

#if LIT
fn mapped(pixel: vec2i) -> vec4f {
    let color = load_picture(pixel);
    return vec4f(tone_map(color.rgb / max(color.a, 1e-4)), 1.0) * color.a;
}

// Encoded, and then premultiplied by alpha.
fn display_color(pixel: vec2i) -> vec4f {
    var color = mapped(pixel);
    for (var i = 0u; i < frame.antialias; i++) {
        let blend = edge_blend(pixel);
        color = mix(color, mapped(pixel + vec2i(blend.xy)), blend.z);
    }
    // Dither, or a clear sky shows bands. The pattern is interleaved gradient noise (Jimenez 2014).
    let noise = fract(52.9829189 * fract(dot(vec2f(pixel) + vec2f(frame.first_pixel), vec2f(0.06711056, 0.00583715))));
    return vec4f(saturate(encode_srgb(color.rgb / max(color.a, 1e-4)) + (noise - 0.5) / 256.0), 1.0) * color.a;
}
#else
fn display_color(pixel: vec2i) -> vec4f {
    let own = bitcast<vec4f>(textureLoad(shapes, pixel, 0));
    var color = fract((own.rgb + frame.origin) / 100.0); // positions repeat every 100 m
    switch frame.view {
        case VIEW_ALBEDO: { color = encode_srgb(own.rgb); }
        case VIEW_NORMAL: { color = own.rgb * 0.5 + 0.5; }
        case VIEW_WEIGHTS: { color = own.rgb; }
        case VIEW_DEPTH: { color = vec3f(1.0 - log2(1.0 + own.a) / 18.0); } // white at the eye, black at 262 km
        default: {}
    }
    return select(vec4f(saturate(color), 1.0), vec4f(0.0, 0.0, 0.0, f32(frame.transparent == 0u)), own.a == 0.0);
}
#endif

@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    if all(vec2f(id.xy) < frame.size) {
        textureStore(developed, id.xy, vec4u(pack4x8unorm(display_color(vec2i(id.xy)))));
    }
}
