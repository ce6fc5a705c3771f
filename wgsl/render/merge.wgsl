// Merge: joins the depths of the two rasterisers, and builds a pyramid of them. A workgroup takes a tile, and a thread
// four pixels of a column. The last merge of a picture writes the depths out, and leaves the compute rasteriser's buffer empty.
#import render/pyramid
#import render/raster
#import render/stains

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(16) var depths_out: texture_storage_2d_array<r32uint, write>; // of one layer
@group(0) @binding(22) var<uniform> pyramid: vec4u; // the one to build
@group(0) @binding(28) var<storage, read_write> stains: Stains;

var<workgroup> columns: array<f32, 256>;
var<workgroup> cells: array<f32, 64>;
var<workgroup> stained: atomic<u32>;

// Returns the nearer depth, and the hardware's.
fn merge_pixel(pixel: vec2u) -> vec2f {
    let drawn = textureLoad(drawn_depths, pixel, 0);
    var depth = drawn;
    if frame.small_px > 0.0 {
        let at = pixel.y * u32(frame.size.x) + pixel.x;
        let key = atomicLoad(&nearest[at]) & ~NOTED;
        depth = select(depth, depth_of_key(key), key > key_of_drawn(drawn));
        if pyramid.x == LAST_FRAME && key != 0u {
            atomicStore(&nearest[at], 0u);
        }
    }
    if pyramid.x == LAST_FRAME {
        textureStore(depths_out, pixel + frame.first_texel, 0, vec4u(bitcast<u32>(depth)));
    }
    return vec2f(depth, drawn);
}

@compute @workgroup_size(32, 8)
fn merge(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    var farthest = 2.0;
    var drawn = 0.0;
    for (var i = 0u; i < 4u; i++) {
        let pixel = vec2u(id.x, 4u * id.y + i);
        if all(vec2f(pixel) < frame.size) {
            let depths = merge_pixel(pixel);
            farthest = min(farthest, depths.x);
            drawn = max(drawn, depths.y);
        }
    }
    if drawn > 0.0 {
        atomicOr(&stained, (1u << ((thread & 31u) / 4u)) | (256u << (thread / 32u)));
    }
    columns[thread] = farthest;
    workgroupBarrier();
    if thread == 0u {
        stains.tiles[tile.y * stain_columns(stains.size) + tile.x] = atomicLoad(&stained);
    }
    if frame.occludes == 0u {
        return;
    }
    let start = tile_start(pyramid.x, tile.xy);
    if thread < 64u {
        cells[thread] = min(min(columns[4u * thread], columns[4u * thread + 1u]), min(columns[4u * thread + 2u], columns[4u * thread + 3u]));
        pyramids[start + thread] = cells[thread];
    }
    workgroupBarrier();
    // The first threads take a cell of the coarser levels each.
    for (var coarse = thread; coarse < TILE_CELLS - 64u; coarse += TILE_CELLS) {
        let level = 1u + u32(coarse >= 16u) + u32(coarse >= 20u);
        let own = 64u + coarse - level_start(level);
        let corner = vec2u(own & ((8u >> level) - 1u), own >> (3u - level)) << vec2u(level);
        farthest = 2.0;
        for (var i = 0u; i < 1u << (2u * level); i++) {
            farthest = min(farthest, cells[(corner.y + (i >> level)) * 8u + corner.x + (i & ((1u << level) - 1u))]);
        }
        pyramids[start + 64u + coarse] = farthest;
    }
}
