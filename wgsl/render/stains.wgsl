// Where the hardware has drawn on a depth texture, as the merge finds it.

struct Stains {
    size: vec2u, // of the texture
    // For each 32x32 pixels, a byte of the columns of 4 pixels that hold something, and above it one of the rows.
    tiles: array<u32>,
}

fn stain_columns(size: vec2u) -> u32 {
    return (size.x + 31u) / 32u;
}
