// Divides the list of patches into batches. A batch is consecutive patches with a few hundred triangles in all,
// and is the work of one workgroup of dice or cull_triangles.
//
// The list starts with the small roots. They often have far fewer triangles than the split patches after them, so their batches are longer.
#import tess/buffers

// A batch of roots aims at this many vertices, and a root is taken to gain at most MAX_VERTICES_ADDED_PER_ROOT.
// Both are empirical, and affect only speed: dice halves a batch that does not fit its workgroup memory.
const BATCH_TARGET_VERTICES = 220.0;
const MAX_VERTICES_ADDED_PER_ROOT = 30.0;

// Six patches of factor 8, with 66 vertices each, just fit DICE_CAPACITY.
const SPLIT_PATCHES_PER_BATCH = 6u;

// Batches grow to keep their number to about this, safely below the TESS_MAX_WORKGROUPS of a dispatch.
const MAX_PATCH_BATCHES = 60000u;

struct Batch {
    first: u32, // in patch_slots
    count: u32,
}

fn small_root_count() -> u32 {
    return atomicLoad(&tess_state.small_roots);
}

fn root_batch_count() -> u32 {
    return (tess_state.batched_roots + tess_state.roots_per_batch - 1u) / tess_state.roots_per_batch;
}

// Chooses the batch sizes for a list of up to some number of patches, and returns the number of batches.
fn plan_batches(patches: u32) -> u32 {
    tess_state.batched_roots = small_root_count();
    tess_state.batched_patches = patches;
    // Estimate the vertices of a root. The more roots share the triangle capacity, the fewer each can have.
    let roots = f32(max(small_root_count(), 1u));
    let divided_fraction = 1.0 - f32(atomicLoad(&tess_state.undivided_roots)) / roots;
    let mean_vertices = 3.0 + divided_fraction * min(f32(tess_view.triangle_capacity) / roots, MAX_VERTICES_ADDED_PER_ROOT);
    let min_batch_size = patches / MAX_PATCH_BATCHES + 1u;
    tess_state.roots_per_batch = clamp(u32(BATCH_TARGET_VERTICES / mean_vertices), min_batch_size, MAX_PATCHES_PER_BATCH);
    let split_patches = patches - small_root_count();
    tess_state.split_patches_per_batch = max(SPLIT_PATCHES_PER_BATCH, min_batch_size);
    return root_batch_count() + (split_patches + tess_state.split_patches_per_batch - 1u) / tess_state.split_patches_per_batch;
}

// Returns a batch of a list of some number of patches. A batch beyond the list's end is empty.
fn batch_at(index: u32, patches: u32) -> Batch {
    if index < root_batch_count() {
        let first = index * tess_state.roots_per_batch;
        return Batch(first, min(tess_state.roots_per_batch, tess_state.batched_roots - first));
    }
    let first = tess_state.batched_roots + (index - root_batch_count()) * tess_state.split_patches_per_batch;
    return Batch(first, min(tess_state.split_patches_per_batch, max(patches, first) - first));
}
