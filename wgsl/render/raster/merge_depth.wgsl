// Takes the nearer of the two rasterisers' depths at each pixel, and builds a Hi-Z pyramid of the result.
// The final merge also writes the depths out, and leaves the compute rasteriser's buffer empty for the next frame.
//
// A workgroup takes a tile, and a thread a column of 4 pixels.
#import render/frame
#import render/hiz/pyramid
#import render/raster/depth_key
#import render/raster/dirty_tiles
#import render/raster/settings

struct MergeTarget {
    unused: u32,
    pyramid: u32, // the one to build
    padding: vec2u,
}

@group(0) @binding(AT_MERGE_TARGET) var<uniform> merge_target: MergeTarget;
@group(0) @binding(AT_MERGED_DEPTH) var merged_depth: texture_storage_2d<r32uint, write>;
@group(0) @binding(AT_DIRTY_TILES) var<storage, read_write> dirty_tiles: DirtyTiles;

const NEARER_THAN_ANY = 2.0;
const FINEST_CELLS = HIZ_TILE_SIDE * HIZ_TILE_SIDE; // of a tile

var<workgroup> column_depths: array<f32, 256>; // the farthest of each thread's pixels
var<workgroup> cell_depths: array<f32, 64>;    // level 0
var<workgroup> dirty_bits: atomic<u32>;

// Returns the nearer depth, and the hardware's.
fn merge_pixel(pixel: vec2u) -> vec2f {
    let hardware = textureLoad(hardware_depth, pixel, 0);
    var depth = hardware;
    if raster.max_width_px > 0.0 {
        let at = pixel.y * u32(frame.size.x) + pixel.x;
        let key = atomicLoad(&depth_keys[at]) & ~KEY_CLAIMED;
        depth = select(depth, depth_of_key(key), key > hardware_depth_key(hardware));
        if merge_target.pyramid == FINAL_HIZ && key != 0u {
            atomicStore(&depth_keys[at], 0u);
        }
    }
    if merge_target.pyramid == FINAL_HIZ {
        textureStore(merged_depth, pixel, vec4u(bitcast<u32>(depth)));
    }
    return vec2f(depth, hardware);
}

@compute @workgroup_size(TILE_SIDE, HIZ_TILE_SIDE)
fn merge_depth(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) thread: u32) {
    var farthest = NEARER_THAN_ANY;
    var nearest_hardware = 0.0;
    for (var i = 0u; i < 4u; i++) {
        let pixel = vec2u(id.x, 4u * id.y + i);
        if all(vec2f(pixel) < frame.size) {
            let depths = merge_pixel(pixel);
            farthest = min(farthest, depths.x);
            nearest_hardware = max(nearest_hardware, depths.y);
        }
    }
    if nearest_hardware > 0.0 {
        atomicOr(&dirty_bits, (1u << ((thread % TILE_SIDE) / DIRTY_CELL_SIDE)) | (256u << (thread / TILE_SIDE)));
    }
    column_depths[thread] = farthest;
    workgroupBarrier();
    if thread == 0u {
        dirty_tiles.tiles[tile.y * tiles_in_row(dirty_tiles.size) + tile.x] = atomicLoad(&dirty_bits);
    }
    if raster.hiz_columns == 0u {
        return;
    }

    let start = hiz_tile_start(merge_target.pyramid, raster.hiz_columns, tile.xy);
    if thread < FINEST_CELLS {
        cell_depths[thread] = min(min(column_depths[4u * thread], column_depths[4u * thread + 1u]), min(column_depths[4u * thread + 2u], column_depths[4u * thread + 3u]));
        hiz[start + thread] = cell_depths[thread];
    }
    workgroupBarrier();
    // The first 21 threads each reduce level 0 to one cell of a coarser level.
    let coarse = thread;
    if coarse < HIZ_TILE_CELLS - FINEST_CELLS {
        let level = 1u + u32(coarse >= 16u) + u32(coarse >= 16u + 4u);
        let cell = FINEST_CELLS + coarse - hiz_level_start(level);
        let corner = vec2u(cell & ((HIZ_TILE_SIDE >> level) - 1u), cell >> (HIZ_TOP_LEVEL - level)) << vec2u(level);
        farthest = NEARER_THAN_ANY;
        for (var i = 0u; i < 1u << (2u * level); i++) {
            farthest = min(farthest, cell_depths[(corner.y + (i >> level)) * HIZ_TILE_SIDE + corner.x + (i & ((1u << level) - 1u))]);
        }
        hiz[start + FINEST_CELLS + coarse] = farthest;
    }
}
