// The pixels whose materials must be evaluated, in batches of a workgroup's size. A batch is either a tile,
// or a run of the stray pixels that the layer cache has missed. Batches are resolved and lit in rounds, so that the G-buffer is small.
#import render/shade/tiles

// The mark of a batch that is a run. Its other bits are the index of its first pixel.
const STRAY_RUN = 0x80000000u;

struct BatchLimits {
    round_batches: u32, // a multiple of LIST_ROW
    max_batches: u32,
    max_strays: u32, // a multiple of TILE_PIXELS
    unused: u32,
}

#if APPENDS_BATCHES
struct GrowingBatches {
    rounds: array<GrowingListHead, MAX_ROUNDS>, // the first has the count of all batches
    limits: BatchLimits,
    strays: atomic<u32>,
    entries: array<u32>,
}

@group(0) @binding(AT_BATCHES) var<storage, read_write> batches: GrowingBatches;

fn append_batch(batch: u32) {
    let index = atomicAdd(&batches.rounds[0].count, 1u);
    batches.entries[index] = batch;
    if index % LIST_ROW == 0u {
        atomicAdd(&batches.rounds[index / batches.limits.round_batches].rows, 1u);
    }
}
#else
struct Batches {
    rounds: array<ListHead, MAX_ROUNDS>,
    limits: BatchLimits,
    strays: u32,         // it counts those that did not fit too
    entries: array<u32>, // max_batches batches, and then the strays
}

@group(0) @binding(AT_BATCHES) var<storage, read> batches: Batches;

fn batched_pixel(which_round: u32, workgroup: vec2u, thread: u32) -> vec2i {
    let limits = batches.limits;
    let index = which_round * limits.round_batches + workgroup.y * LIST_ROW + workgroup.x;
    var batch = NO_PIXEL;
    if index < batches.rounds[0].count {
        batch = batches.entries[index];
    }
    if batch < STRAY_RUN {
        return pixel_of_tile(batch, thread);
    }
    let stray = batch - STRAY_RUN + thread;
    return unpack_pixel(select(NO_PIXEL, batches.entries[limits.max_batches + stray], stray < batches.strays));
}

// Where a thread's pixel is in the G-buffer of its round.
fn gbuffer_texel(workgroup: vec2u, thread: u32) -> vec2u {
    return vec2u(workgroup.x * TILE_PIXELS + thread, workgroup.y);
}
#endif
