// The start of the patch tree's state, for the kernels that only read it. state.wgsl describes the members.

struct TreeOutput {
    kept: array<u32, 8>,
    first_octave: u32,
    restarted: u32,
    listed: array<u32, 2>,
    buckets: array<array<u32, DEPTH_BUCKETS>, 2>,
}

@group(0) @binding(AT_TREE_OUTPUT) var<storage, read> tree_output: TreeOutput;
