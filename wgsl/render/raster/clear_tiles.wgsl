// Clears a depth attachment by drawing, at depth 0, the bounding rectangle of each tile's dirty cells.
#import render/raster/dirty_tiles

@group(0) @binding(AT_DIRTY_TILES) var<storage, read> dirty_tiles: DirtyTiles;

// Bit i says whether vertex i of a rectangle's two triangles is on its right, in x, and at its bottom, in y.
const RECTANGLE_CORNERS = vec2u(0x32u, 0x2cu);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let tile = index / 6u;
    let corner = index % 6u;
    let dirty = (vec2u(dirty_tiles.tiles[tile]) >> vec2u(0u, 8u)) & vec2u(255u);
    let far_side = ((RECTANGLE_CORNERS >> vec2u(corner)) & vec2u(1u)) == vec2u(1u);
    let cell = select(firstTrailingBit(dirty), firstLeadingBit(dirty) + 1u, far_side);
    let columns = tiles_in_row(dirty_tiles.size);
    let pixel = vec2u(tile % columns, tile / columns) * TILE_SIDE + DIRTY_CELL_SIDE * cell;
    let uv = vec2f(pixel) / vec2f(dirty_tiles.size);
    // A clean tile's vertices all go to one point off screen.
    return vec4f(select(vec2f(2.0, -2.0) * (uv - 0.5), vec2f(2.0), dirty.x == 0u), 0.0, 1.0);
}
