// The geometry pass. It notes only which point of a surface each pixel sees, so small and hidden
// triangles cost little. The shading pass then runs once for each pixel.
#import render/frame
#import tess/types

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) data: vec3f,
    @location(1) @interpolate(flat) root: u32,
#if MARKS
    @location(2) @interpolate(flat) tag: u32,
    @location(3) barycentric: vec3f,
#endif
}

struct Fragment {
    @location(0) point: vec4f, // the vertices' data, and the root patch
#if MARKS
    @location(1) marks: vec4f, // pixels to the triangle's nearest edge; a colour for its patch
#endif
}

#if MARKS
@group(0) @binding(1) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(2) var<storage, read> indices: array<u32>;

// WebGPU has no barycentric coordinates, so this variant draws without sharing vertices.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let v = vertices[indices[index]];
    return Varyings(frame.clip_from_eye * vec4f(v.position, 1.0), v.data, v.root, v.tag, vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u)));
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let dx = dpdx(in.barycentric);
    let dy = dpdy(in.barycentric);
    let to_edges = in.barycentric / max(sqrt(dx * dx + dy * dy), vec3f(1e-6));
    return Fragment(vec4f(in.data, f32(in.root)), vec4f(min(min(to_edges.x, to_edges.y), min(to_edges.z, 1e3)), unpack4x8unorm(in.tag).rgb));
}
#else
@vertex
fn vertex(@location(0) position: vec3f, @location(1) root: u32, @location(2) data: vec3f) -> Varyings {
    return Varyings(frame.clip_from_eye * vec4f(position, 1.0), data, root);
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    return Fragment(vec4f(in.data, f32(in.root)));
}
#endif
