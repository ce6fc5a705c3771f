// Where the hardware has drawn on its depth attachment. merge_depth writes this, and clear_tiles reads it.

const DIRTY_CELL_SIDE = 4u; // pixels, so that a tile has 8 columns and 8 rows of cells

struct DirtyTiles {
    size: vec2u, // of the attachment, in pixels
    // For each tile, bits 0 to 7 mark its columns of cells that hold a depth, and bits 8 to 15 its rows.
    tiles: array<u32>,
}

fn tiles_in_row(size: vec2u) -> u32 {
    return (size.x + TILE_SIDE - 1u) / TILE_SIDE;
}
