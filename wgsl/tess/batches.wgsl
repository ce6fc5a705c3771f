// How patches are shared out: a workgroup takes a batch of neighbours, with a few hundred triangles between them.
// The roots that were small enough to dice come first in the list, and have a batch size of their own.
#import tess/store

struct Batch {
    first: u32, // slot
    count: u32,
}

fn small_roots() -> u32 {
    return atomicLoad(&tess_state.small_roots);
}

fn root_batches() -> u32 {
    return (tess_state.batched_roots + tess_state.batch_of_roots - 1u) / tess_state.batch_of_roots;
}

// Sets the batch sizes for at most some number of patches, and returns the number of batches.
fn plan_batches(patches: u32) -> u32 {
    tess_state.batched_roots = small_roots();
    tess_state.batched_patches = patches;
    // The more roots there are, the less each can be cut. A batch should have about 220 vertices.
    let roots = f32(max(small_roots(), 1u));
    let cut = 1.0 - f32(atomicLoad(&tess_state.whole_roots)) / roots;
    let mean_vertices = 3.0 + cut * min(f32(tess_view.triangle_room) / roots, 30.0);
    let fewest = patches / 60000u + 1u; // that keeps within one row of workgroups
    tess_state.batch_of_roots = clamp(u32(220.0 / mean_vertices), fewest, MOST_IN_BATCH);
    let parts = patches - small_roots();
    tess_state.batch_of_parts = max(6u, fewest); // so many of the largest fit at once
    return root_batches() + (parts + tess_state.batch_of_parts - 1u) / tess_state.batch_of_parts;
}

// A batch beyond the last of the patches is empty.
fn batch_at(index: u32, patches: u32) -> Batch {
    if index < root_batches() {
        let first = index * tess_state.batch_of_roots;
        return Batch(first, min(tess_state.batch_of_roots, tess_state.batched_roots - first));
    }
    let first = tess_state.batched_roots + (index - root_batches()) * tess_state.batch_of_parts;
    return Batch(first, min(tess_state.batch_of_parts, max(patches, first) - first));
}
