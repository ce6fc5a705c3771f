// Averages the samples of a still, or of a view at rest. That is done after tone mapping, so that one glint cannot saturate its pixel.
#import render/post/dither
#import render/post/gamma

struct Refinement {
    corner: vec2u, // of the area that is averaged, in pixels
    size: vec2u,
    share: f32, // of this sample in the mean
    shows: u32, // 1 once the mean is good enough to replace the picture
    unused: vec2u,
}

@group(0) @binding(AT_REFINEMENT) var<uniform> refinement: Refinement;
@group(0) @binding(AT_SAMPLES_IN) var samples_in: texture_2d<f32>;
@group(0) @binding(AT_MEANS) var<storage, read_write> means: array<vec2u>; // encoded like the samples, in 16 bits a channel
@group(0) @binding(AT_PICTURE_OUT) var picture_out: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn accumulate_sample(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= refinement.size) {
        return;
    }
    let at = id.y * refinement.size.x + id.x;
    let before = vec4f(unpack2x16unorm(means[at].x), unpack2x16unorm(means[at].y));
    let linear = mix(decode_gamma_2(before), decode_gamma_2(textureLoad(samples_in, refinement.corner + id.xy, 0)), refinement.share);
    let mean = encode_gamma_2(linear);
    means[at] = vec2u(pack2x16unorm(mean.xy), pack2x16unorm(mean.zw));
    if refinement.shows != 0u {
        textureStore(picture_out, refinement.corner + id.xy, round_to_bytes(mean));
    }
}
