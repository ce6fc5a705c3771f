// A bilateral box filter of 4x4 texels, which removes the pattern of ambient occlusion's interleaved sampling.
#import render/frame
#import render/shade/occlusion_map

@group(0) @binding(AT_OCCLUSION_OUT) var occlusion_out: texture_storage_2d<r32uint, write>;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn blur_occlusion(@builtin(global_invocation_id) id: vec3u) {
    let size = occlusion_map_size();
    if any(id.xy >= size) {
        return;
    }
    let depth = depth_of_occlusion(textureLoad(occlusion_map, id.xy, 0).x);
    let columns = clamp(i32(id.x) + vec4i(-1, 0, 1, 2), vec4i(0), vec4i(i32(size.x) - 1));
    var sum = vec2f(0.0);
    for (var row = -1; row <= 2; row++) {
        sum += weigh_occlusion(load_occlusion(columns, vec4i(clamp(i32(id.y) + row, 0, i32(size.y) - 1))), depth, OCCLUSION_DEPTH_TOLERANCE_PX);
    }
    textureStore(occlusion_out, id.xy, vec4u(pack_occlusion(sum.x / sum.y, depth)));
}
