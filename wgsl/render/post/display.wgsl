// Copies the tone-mapped colours to a render target. With WRITES_DEPTH it also tests and writes a host program's depth buffer.
#import common/srgb
#import render/frame

@group(0) @binding(AT_COLOR_IN) var color_in: texture_2d<f32>;
@group(0) @binding(AT_VIEW_VALUES) var view_values: texture_2d<u32>; // the view depth is in w

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return full_screen_vertex(index);
}

struct Fragment {
    @location(0) color: vec4f,
#if WRITES_DEPTH
    @builtin(frag_depth) depth: f32,
#endif
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> Fragment {
    let color = textureLoad(color_in, vec2i(at.xy), 0);
    var out: Fragment;
    out.color = vec4f(select(color.rgb, decode_srgb(color.rgb), SRGB_TARGET), color.a); // an sRGB target encodes it again
#if WRITES_DEPTH
    let view_depth = bitcast<f32>(textureLoad(view_values, vec2i(at.xy), 0).w);
    out.depth = select(depth_of(view_depth), 0.0, view_depth == 0.0);
#endif
    return out;
}
