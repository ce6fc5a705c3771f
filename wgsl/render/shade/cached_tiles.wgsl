// Looks a tile's pixels up in the layer cache, and leaves those that it misses to be resolved.
// With LIGHTS_HITS it shades the others. Without, it only readies the cache for forward shading.
#import render/shade/batches
#import render/shade/layer_cache_lookup
#if LIGHTS_HITS
#import render/shade/cached_sample
#import render/shade/lighting
#import render/shade/output
#import render/shade/tile_lists
#endif

// A tile with more misses is resolved whole, which is more coherent and takes no room among the strays.
const MAX_STRAYS_IN_TILE = 52u;

var<workgroup> tile_misses: atomic<u32>;
var<workgroup> first_stray: atomic<u32>; // atomic for Metal's sake: see tess/broadcast

// Reserves room for a tile's misses, and returns the index of the first. If they do not all fit, it makes the tile a batch.
fn reserve_strays(tile: u32, misses: u32) -> u32 {
    let capacity = batches.limits.max_strays;
    var first = capacity;
    if misses <= MAX_STRAYS_IN_TILE {
        first = atomicAdd(&batches.strays, misses);
    }
    // The tile that gets a run's first place makes the run a batch.
    let run = (first + TILE_PIXELS - 1u) & ~(TILE_PIXELS - 1u);
    if run < min(first + misses, capacity) {
        append_batch(STRAY_RUN | run);
    }
    if first + misses > capacity {
        append_batch(tile);
    }
    return first;
}

// All threads of the workgroup must call this.
fn batch_misses(pixel: vec2i, missed: bool, thread: u32) {
    var rank = 0u;
    if missed {
        rank = atomicAdd(&tile_misses, 1u);
    }
    workgroupBarrier();
    if thread == 0u && atomicLoad(&tile_misses) > 0u {
        atomicStore(&first_stray, reserve_strays(pack_pixel(vec2u(pixel)), atomicLoad(&tile_misses)));
    }
    workgroupBarrier();
    let stray = atomicLoad(&first_stray) + rank;
    if missed && stray < batches.limits.max_strays {
        batches.entries[batches.limits.max_batches + stray] = pack_pixel(vec2u(pixel));
    }
}

@compute @workgroup_size(TILE_PIXELS)
fn shade_cached(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
#if LIGHTS_HITS
    let pixel = listed_pixel(CACHED_TILES, workgroup.xy, thread);
#else
    let pixel = pixel_of_workgroup(workgroup.xy, thread);
#endif
    let depth = depth_in_viewport(pixel);
    let view_depth = view_depth_of(depth);
    let position = position_at(vec2f(pixel) + 0.5, view_depth);
    var cacheable = depth > 0.0 && is_far_enough_to_cache(layer_cache.settings, position);
#if TERRAIN_AND_MESHES
    if cacheable {
        cacheable = !is_mesh_root(visible_root(pixel));
    }
#endif
    var entry = CacheEntry();
    if cacheable {
        entry = look_up_layers(position);
    }
    batch_misses(pixel, !entry.found && select(cacheable, depth > 0.0, LIGHTS_HITS), thread);
#if LIGHTS_HITS
    if entry.found {
        store_pixel(pixel, shade_sample(cached_sample(entry.texel, position), pixel), view_depth);
    }
#endif
}
