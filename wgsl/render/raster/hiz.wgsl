// Hierarchical Z (Greene et al. 1993): the farthest depth in each cell of 4, 8, 16 and 32 pixels a side.
//
// There are two pyramids, FINAL_HIZ and FIRST_PHASE_HIZ. They are stored tile by tile, so that one workgroup builds all of a tile's levels.
#import render/frame

@group(0) @binding(AT_HIZ) var<storage, read_write> hiz: array<f32>;

const HIZ_CELL_BITS = 2u; // a cell of level 0 is 4 pixels a side
const HIZ_TOP_LEVEL = 3u; // which is a whole tile
const HIZ_TILE_SIDE = TILE_SIDE >> HIZ_CELL_BITS; // in cells of level 0
// A box of more cells counts as visible: testing it would take longer than culling is likely to save.
const HIZ_MAX_TESTS = 64u;

// The levels of a tile have 64, 16, 4 and 1 cells.
fn hiz_level_start(level: u32) -> u32 {
    return HIZ_TILE_CELLS - (HIZ_TILE_CELLS >> (2u * level));
}

fn hiz_tile_start(pyramid: u32, tile: vec2u) -> u32 {
    return ((tile.y * ((u32(frame.size.x) + TILE_SIDE - 1u) / TILE_SIDE) + tile.x) * 2u + pyramid) * HIZ_TILE_CELLS;
}

// Whether every pixel from `low` to `high` has something nearer than a depth.
fn hiz_occludes(pyramid: u32, low: vec2u, high: vec2u, depth: f32) -> bool {
    let width = max(high.x - low.x, high.y - low.y);
    let level = min(firstLeadingBit(width | (1u << HIZ_CELL_BITS)) - HIZ_CELL_BITS, HIZ_TOP_LEVEL);
    let first = low >> vec2u(level + HIZ_CELL_BITS);
    let count = (high >> vec2u(level + HIZ_CELL_BITS)) - first + 1u;
    let side = HIZ_TILE_SIDE >> level;
    var occluded = count.x * count.y <= HIZ_MAX_TESTS;
    for (var i = 0u; occluded && i < count.x * count.y; i++) {
        let cell = first + vec2u(i % count.x, i / count.x);
        let within = cell & vec2u(side - 1u);
        occluded = hiz[hiz_tile_start(pyramid, cell >> vec2u(HIZ_TOP_LEVEL - level)) + hiz_level_start(level) + within.y * side + within.x] > depth;
    }
    return occluded;
}
