// Starts the history from a finished picture. Its depths are unknown, so they are taken to hide nothing.
#import render/post/history

@group(0) @binding(AT_PICTURE_IN) var picture_in: texture_2d<f32>;
@group(0) @binding(AT_HISTORY_OUT) var history_out: texture_storage_2d<rg32uint, write>;

// The picture counts as about one sample at each pixel's centre.
const SEED_WEIGHT = 1.0;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn seed_history(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < textureDimensions(picture_in)) {
        textureStore(history_out, id.xy, pack_history(textureLoad(picture_in, id.xy, 0), SEED_WEIGHT, 1e30));
    }
}
