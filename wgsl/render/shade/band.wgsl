// The rows of the viewport that a dispatch resolves or lights.

struct Band {
    first_row: u32,
    with_background: u32, // 1 if lighting fills empty pixels with the background
}

// It is storage because these kernels have few uniform buffers to spare: see docs/platforms.md.
@group(0) @binding(AT_BAND) var<storage, read> band: Band;
