// The display pass: puts the developed picture on a target.
#import render/frame

@group(0) @binding(16) var shapes: texture_2d<u32>;
@group(0) @binding(21) var developed: texture_2d<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

// IEC 61966-2-1.
fn decode_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded < vec3f(0.04045));
}

struct Fragment {
    @location(0) color: vec4f,
#if OVER
    @builtin(frag_depth) depth: f32,
#endif
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> Fragment {
    let color = unpack4x8unorm(textureLoad(developed, vec2i(at.xy), 0).x);
    var out: Fragment;
    out.color = vec4f(select(color.rgb, decode_srgb(color.rgb), TARGET_ENCODES), color.a);
#if OVER
    let ahead = bitcast<f32>(textureLoad(shapes, vec2i(at.xy), 0).w);
    out.depth = select(depth_of(ahead), 0.0, ahead == 0.0);
#endif
    return out;
}
