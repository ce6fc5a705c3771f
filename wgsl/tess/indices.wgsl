// The index buffer. Until triangles are culled into it, it lists the roots that are too large to dice.

@group(0) @binding(5) var<storage, read_write> indices: array<u32>;
