// Sorts tiles by what they need (after Garawany 2016): the background, the layer cache, or their materials in full. A thread takes a tile.
#import render/shade/batches
#import render/shade/layer_cache_lookup

// TileLists, to append to.
struct GrowingTileLists {
    heads: array<GrowingListHead, TILE_LISTS>,
    tiles: array<u32>,
}

@group(0) @binding(AT_TILE_LISTS) var<storage, read_write> tile_lists: GrowingTileLists;

fn append_tile(list: u32, tile: u32) {
    let index = atomicAdd(&tile_lists.heads[list].count, 1u);
    tile_lists.tiles[TILE_LISTS * index + list] = tile;
    if index % LIST_ROW == 0u {
        atomicAdd(&tile_lists.heads[list].rows, 1u);
    }
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn classify_tiles(@builtin(global_invocation_id) id: vec3u) {
    let corner = id.xy * PIXEL_GROUP_SIDE;
    let last = vec2u(frame.size) - 1u;
    if any(corner > last) {
        return;
    }
    var nearest = 0.0;
    var farthest = 1.0;
    var farthest_terrain = 2.0;
    for (var i = 0u; i < TILE_PIXELS; i++) {
        let pixel = vec2i(min(corner + vec2u(i % PIXEL_GROUP_SIDE, i / PIXEL_GROUP_SIDE), last));
        let depth = triangle_depth(pixel);
        nearest = max(nearest, depth);
        farthest = min(farthest, depth);
        var on_terrain = depth > 0.0;
#if TERRAIN_AND_MESHES
        if on_terrain {
            on_terrain = !is_mesh_root(visible_root(pixel));
        }
#endif
        farthest_terrain = min(farthest_terrain, select(2.0, depth, on_terrain));
    }
    let tile = pack_pixel(corner);
    if farthest == 0.0 {
        append_tile(BACKGROUND_TILES, tile);
    }
    if farthest_terrain <= 1.0 && is_far_enough_to_cache(layer_cache.settings, position_at(vec2f(corner), view_depth_of(farthest_terrain))) {
        append_tile(CACHED_TILES, tile);
    } else if nearest > 0.0 {
        append_batch(tile);
    }
}
