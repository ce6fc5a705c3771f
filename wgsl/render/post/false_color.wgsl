// From a data view's values to sRGB bytes. The sky is black, or transparent.
#import render/frame
#import render/post/dither
#import render/views/colors

@group(0) @binding(AT_VIEW_VALUES) var view_values: texture_2d<u32>;
@group(0) @binding(AT_COLOR_OUT) var color_out: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn false_color(@builtin(global_invocation_id) id: vec3u) {
    if any(vec2f(id.xy) >= frame.size) {
        return;
    }
    let texel = bitcast<vec4f>(textureLoad(view_values, id.xy, 0));
    let color = select(vec4f(saturate(view_color(texel.xyz, texel.w)), 1.0), vec4f(0.0, 0.0, 0.0, f32(frame.transparent == 0u)), texel.w == 0.0);
    textureStore(color_out, id.xy, round_to_bytes(color));
}
