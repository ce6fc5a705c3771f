// Empties a depth texture by drawing over just the parts that its last use left something in.
// Beside the compute rasteriser those are few, and a card without fast clears takes longer to clear than Scarp does to draw.
#import render/stains

@group(0) @binding(28) var<storage, read> stains: Stains;

// Two triangles for each tile, which have no area if it is clean.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let tile = index / 6u;
    let corner = index % 6u;
    let marks = (vec2u(stains.tiles[tile]) >> vec2u(0u, 8u)) & vec2u(255u);
    let far_side = ((vec2u(0x32u, 0x2cu) >> vec2u(corner)) & vec2u(1u)) == vec2u(1u);
    let cell = select(firstTrailingBit(marks), firstLeadingBit(marks) + 1u, far_side);
    let pixel = vec2u(tile % stain_columns(stains.size), tile / stain_columns(stains.size)) * 32u + 4u * cell;
    let place = vec2f(pixel) / vec2f(stains.size);
    return vec4f(select(vec2f(2.0, -2.0) * (place - 0.5), vec2f(2.0), marks.x == 0u), 0.0, 1.0);
}
