// The counters that the kernels of a run pass to each other. The comment of package tess defines run, attempt, round and scale.
#import tess/constants

struct TessState {
    // The search for a scale that fits the budget, in tess/budget.
    scale: f32,          // the factor by which the budget has multiplied the tolerance; Tessellator.Scale needs it first
    scale_bin: u32,      // the same, as a bin of the histograms
    scale_is_final: u32, // 1 once a round has fitted, after which the attempt's other rounds do nothing
    rounds_begun: u32,   // in this attempt
    next_run_bin: u32,   // the scale_bin that the view's next run should start from

    // The search for a limit on emitted triangles that fills a small budget with drawn ones, in tess/retry.
    emit_limit: u32,      // it counts only where it is above the budget
    attempts_made: u32,
    limit_too_low: u32,   // the largest limit that drew too few triangles
    limit_too_high: u32,  // the smallest limit that drew too many, or 0
    run_is_finished: u32, // 1 once the index buffer is final, after which the other attempts do nothing

    // The sizes of batches, in tess/batches.
    roots_per_batch: u32,
    split_patches_per_batch: u32,

    // Plain copies of small_roots, patches and vertices. Every thread reads them, and an atomic load bypasses the nearest cache.
    batched_roots: u32,
    batched_patches: u32,
    vertices_to_evaluate: u32,

    blocks: u32,             // the length of the block list
    padding: array<u32, 16>, // keeps the atomics below out of the 128-byte cache line of the fields above

    visible_roots: atomic<u32>,   // roots that were not culled; in uniform mode, tiles
    large_roots: atomic<u32>,     // visible roots that must be split
    small_roots: atomic<u32>,     // visible roots that can be diced as they are
    undivided_roots: atomic<u32>, // small roots that need no bisection at all

    // What the round has asked for, which may be more than the buffers hold.
    patches: atomic<u32>,
    triangles: atomic<u32>,
    vertices: atomic<u32>,

    // Histograms by the importance of the edge, in tess/histogram.
    bisections: array<atomic<u32>, IMPORTANCE_BINS>, // each adds a triangle
    discards: array<atomic<u32>, IMPORTANCE_BINS>,   // triangles that were culled, or lay outside the surface
    splits: array<atomic<u32>, IMPORTANCE_BINS>,     // bisections that also add a patch

    remembered_bins: array<u32, TESS_MEMORY_SLOTS>, // next_run_bin by TessView.memory; the first is always 0
}

@group(0) @binding(1) var<storage, read_write> tess_state: TessState;
