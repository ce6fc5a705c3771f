// The index buffer. Until cull_triangles fills it, it is the list of large roots that classify_roots leaves for split_roots.

@group(0) @binding(5) var<storage, read_write> indices: array<u32>;
