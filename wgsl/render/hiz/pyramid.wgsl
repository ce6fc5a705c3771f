// Hierarchical Z (Greene et al. 1993): the farthest depth in each cell of 4, 8, 16 and 32 pixels a side.
//
// There are two pyramids, FINAL_HIZ and FIRST_PHASE_HIZ. They are stored tile by tile, so that one workgroup builds all of a tile's levels.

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

// `columns` is the number of tiles in a row of the buffer.
fn hiz_tile_start(pyramid: u32, columns: u32, tile: vec2u) -> u32 {
    return ((tile.y * columns + tile.x) * 2u + pyramid) * HIZ_TILE_CELLS;
}

// A depth in the compute rasteriser's fringe is biased by up to 0.2%, so a surface must be behind the Hi-Z by more than that.
const OCCLUSION_MARGIN = 1.002;

// The cells of one level that cover some pixels.
struct HiZCells {
    level: u32,
    first: vec2u,
    count: vec2u,
}

// Takes the finest level at which the pixels from `low` to `high` span at most about 2^(1 + finer) cells a side.
fn hiz_cells(low: vec2u, high: vec2u, finer: u32) -> HiZCells {
    let width = max(high.x - low.x, high.y - low.y) >> finer;
    let level = min(firstLeadingBit(width | (1u << HIZ_CELL_BITS)) - HIZ_CELL_BITS, HIZ_TOP_LEVEL);
    let first = low >> vec2u(level + HIZ_CELL_BITS);
    return HiZCells(level, first, (high >> vec2u(level + HIZ_CELL_BITS)) - first + 1u);
}

// The farthest depth in a cell, which is counted from the first.
fn hiz_depth(pyramid: u32, columns: u32, cells: HiZCells, offset: vec2u) -> f32 {
    let cell = cells.first + offset;
    let side = HIZ_TILE_SIDE >> cells.level;
    let within = cell & vec2u(side - 1u);
    return hiz[hiz_tile_start(pyramid, columns, cell >> vec2u(HIZ_TOP_LEVEL - cells.level)) + hiz_level_start(cells.level) + within.y * side + within.x];
}

// Whether every pixel from `low` to `high` has something nearer than a depth.
fn hiz_occludes(pyramid: u32, columns: u32, low: vec2u, high: vec2u, depth: f32) -> bool {
    let cells = hiz_cells(low, high, 0u);
    var occluded = cells.count.x * cells.count.y <= HIZ_MAX_TESTS;
    var offset = vec2u(0u);
    for (var i = 0u; occluded && i < cells.count.x * cells.count.y; i++) {
        occluded = hiz_depth(pyramid, columns, cells, offset) > OCCLUSION_MARGIN * depth;
        offset = select(vec2u(0u, offset.y + 1u), offset + vec2u(1u, 0u), offset.x + 1u < cells.count.x);
    }
    return occluded;
}
