// The tiles that show the background, and those that may be found in the layer cache. A tile can be in both lists.
#import render/shade/tiles

struct TileLists {
    heads: array<ListHead, TILE_LISTS>,
    tiles: array<u32>, // of all lists, interleaved
}

@group(0) @binding(AT_TILE_LISTS) var<storage, read> tile_lists: TileLists;

// `list` is BACKGROUND_TILES or CACHED_TILES.
fn listed_pixel(list: u32, workgroup: vec2u, thread: u32) -> vec2i {
    let index = workgroup.y * LIST_ROW + workgroup.x;
    return pixel_of_tile(select(NO_PIXEL, tile_lists.tiles[TILE_LISTS * index + list], index < tile_lists.heads[list].count), thread);
}
