// The display pass: turns the picture's values into colours for a screen.
#import render/frame

@group(0) @binding(1) var picture: texture_2d<f32>;

// One triangle that covers the target.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

// IEC 61966-2-1.
fn encode_srgb(linear: vec3f) -> vec3f {
    return select(1.055 * pow(max(linear, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, linear * 12.92, linear < vec3f(0.0031308));
}

fn decode_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded < vec3f(0.04045));
}

// A film-like curve (Naka and Rushton 1966) on each channel, so that highlights fade toward white.
const CONTRAST = 1.42;
const HALF_WHITE = 0.29; // the radiance shown as half of white

fn tone_map(radiance: vec3f) -> vec3f {
    let response = pow(clamp(radiance * frame.exposure / HALF_WHITE, vec3f(1e-6), vec3f(1e4)), vec3f(CONTRAST));
    return response / (response + 1.0);
}

fn load(pixel: vec2i) -> vec4f {
    return textureLoad(picture, clamp(pixel, vec2i(0), vec2i(frame.size) - 1), 0);
}

// Inverse depth is linear across a plane, and 0 for the sky.
fn nearness(texel: vec4f) -> f32 {
    return select(1.0 / texel.a, 0.0, texel.a == 0.0);
}

// Softens outlines. Where depth jumps, the near side's share of the eight neighbours estimates its share of the pixel.
fn smooth_outline(pixel: vec2i, own: vec4f) -> vec3f {
    let color = tone_map(own.rgb);
    let here = nearness(own);
    let cross = vec4f(nearness(load(pixel - vec2i(0, 1))), nearness(load(pixel + vec2i(0, 1))),
        nearness(load(pixel - vec2i(1, 0))), nearness(load(pixel + vec2i(1, 0))));
    let jumps = abs(cross.xz + cross.yw - 2.0 * here);
    let jump = max(jumps.x, jumps.y);
    if jump <= 0.08 * here {
        return color;
    }
    var other = vec4f(0.0);
    for (var i = 0; i < 9; i++) {
        let offset = vec2i(i % 3, i / 3) - 1;
        let texel = load(pixel + offset);
        if abs(nearness(texel) - here) > 0.4 * jump {
            other += vec4f(texel.rgb, 1.0) * select(1.0, 2.0, offset.x * offset.y == 0);
        }
    }
    // A straight outline has a weight of 4 on its other side, and a stair's corner 7.
    return mix(color, tone_map(other.rgb / max(other.a, 1.0)), clamp(other.a * 0.1 - 0.25, 0.0, 0.5));
}

fn display_color(pixel: vec2i) -> vec3f {
    let own = load(pixel);
#if LIT
    // Dither, or a clear sky shows bands. The pattern is interleaved gradient noise (Jimenez 2014).
    let noise = fract(52.9829189 * fract(dot(vec2f(pixel), vec2f(0.06711056, 0.00583715))));
#if OVER
    // A soft outline would put a rim of sky on whatever the host has behind it.
    let mapped = tone_map(own.rgb);
#else
    let mapped = smooth_outline(pixel, own);
#endif
    return encode_srgb(mapped) + (noise - 0.5) / 255.0;
#else
    var color = own.rgb;
#if ALBEDO
    color = encode_srgb(color);
#endif
#if NORMAL
    color = color * 0.5 + 0.5;
#endif
#if POSITION
#if DEPTH
    color = vec3f(1.0 - log2(1.0 + own.a) / 18.0); // white at the eye, black at 262 km
#else
    color = fract((color + frame.origin) / 100.0); // repeating every 100 m
#endif
#endif
    return select(color, vec3f(0.0), own.a == 0.0);
#endif
}

struct Fragment {
    @location(0) color: vec4f,
#if OVER
    @builtin(frag_depth) depth: f32,
#endif
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> Fragment {
    let color = saturate(display_color(vec2i(position.xy)));
    var out: Fragment;
    out.color = vec4f(select(color, decode_srgb(color), TARGET_ENCODES), 1.0);
#if OVER
    out.depth = frame.near * nearness(load(vec2i(position.xy)));
#endif
    return out;
}
