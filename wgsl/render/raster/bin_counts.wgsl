// The counts of the bins, which are also the arguments of the hardware's draws.

// The arguments of an indexed indirect draw.
struct BinnedDraw {
    indices: atomic<u32>,
    instances: u32,
    first_index: u32,
    unused: array<u32, 2>,
}

struct Bins {
    draws: array<BinnedDraw, BINNED_DRAWS>, // by phase and depth bucket
    occluded: atomic<u32>,       // triangles, for the frame's statistics
    jobs: array<atomic<u32>, 2>, // of the first and the second phase
    wide: atomic<u32>,           // triangles too wide for the compute rasteriser
    extra_jobs: atomic<u32>,     // beyond one for each triangle
    clearing: array<u32, 4>,     // the arguments of a draw of clear_tiles, which is empty unless the first phase is void
}

@group(0) @binding(AT_BINS) var<storage, read_write> bins: Bins;
