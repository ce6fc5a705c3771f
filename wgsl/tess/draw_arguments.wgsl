// Tessellator.Draw: the arguments of an indexed indirect draw, and then those of a dispatch with a thread for each of its triangles.
// The plan_ kernels and split_roots have the buffer of tess/dispatches at this binding instead.

struct DrawArguments {
    index_count: atomic<u32>,
    instance_count: atomic<u32>,
    zeros: array<u32, 3>, // first index, base vertex and first instance
    workgroups_x: atomic<u32>,
    workgroups_yz: array<u32, 2>,
}

@group(0) @binding(6) var<storage, read_write> draw: DrawArguments;
