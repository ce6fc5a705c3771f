// A bilateral box filter of 4x4 texels, which removes the pattern of ambient occlusion's interleaved sampling.
#import render/frame
#import render/shade/occlusion_map

@group(0) @binding(AT_OCCLUSION_OUT) var occlusion_out: texture_storage_2d<rg32uint, write>;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn blur_occlusion(@builtin(global_invocation_id) id: vec3u) {
    let size = occlusion_map_size();
    if any(id.xy >= size) {
        return;
    }
    let view_depth = bitcast<f32>(textureLoad(occlusion_map, id.xy, 0).y);
    let tolerance = OCCLUSION_DEPTH_TOLERANCE_PX * pixel_size_at(frame.forward * view_depth);
    var sum = vec2f(0.0); // of the weighted values, and of the weights
    for (var i = 0; i < 16; i++) {
        let texel = bitcast<vec2f>(textureLoad(occlusion_map, clamp(vec2i(id.xy) + vec2i(i % 4, i / 4) - 1, vec2i(0), vec2i(size) - 1), 0).xy);
        sum += vec2f(texel.x, 1.0) * saturate(1.0 - abs(texel.y - view_depth) / tolerance);
    }
    textureStore(occlusion_out, id.xy, bitcast<vec4u>(vec4f(sum.x / sum.y, view_depth, 0.0, 0.0)));
}
