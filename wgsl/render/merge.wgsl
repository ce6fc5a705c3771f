// Merge: joins the depths of the two rasterisers, and builds a pyramid of them. A thread takes 4x4 pixels.
// The last merge of a picture writes the depths out, and leaves the compute rasteriser's buffer empty.
#import render/pyramid
#import render/raster

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(16) var depths_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(22) var<uniform> pyramid: vec4u; // the one to build

var<workgroup> cells: array<f32, 64>;

fn merge_pixel(pixel: vec2u) -> f32 {
    var depth = textureLoad(drawn_depths, pixel, 0);
    if frame.small_px > 0.0 {
        let at = pixel.y * u32(frame.size.x) + pixel.x;
        let key = atomicLoad(&nearest[at]) & ~NOTED;
        depth = select(depth, depth_of_key(key), key > bitcast<u32>(depth));
        if pyramid.x == LAST_FRAME && key != 0u {
            atomicStore(&nearest[at], 0u);
        }
    }
    if pyramid.x == LAST_FRAME {
        textureStore(depths_out, pixel + frame.first_texel, vec4u(bitcast<u32>(depth)));
    }
    return depth;
}

@compute @workgroup_size(8, 8)
fn merge(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    var farthest = 2.0;
    for (var i = 0u; i < 16u; i++) {
        let pixel = 4u * id.xy + vec2u(i & 3u, i >> 2u);
        if all(vec2f(pixel) < frame.size) {
            farthest = min(farthest, merge_pixel(pixel));
        }
    }
    if frame.occludes == 0u {
        return;
    }
    let start = tile_start(pyramid.x, tile.xy);
    pyramids[start + thread] = farthest;
    cells[thread] = farthest;
    workgroupBarrier();
    // The first threads take a cell of the coarser levels each.
    if thread < TILE_CELLS - 64u {
        let level = 1u + u32(thread >= 16u) + u32(thread >= 20u);
        let own = 64u + thread - level_start(level);
        let corner = vec2u(own & ((8u >> level) - 1u), own >> (3u - level)) << vec2u(level);
        farthest = 2.0;
        for (var i = 0u; i < 1u << (2u * level); i++) {
            farthest = min(farthest, cells[(corner.y + (i >> level)) * 8u + corner.x + (i & ((1u << level) - 1u))]);
        }
        pyramids[start + 64u + thread] = farthest;
    }
}
