// The vertex stage of every pass that draws the tessellator's triangles.
#import render/frame
#import tess/types
#if INSPECTS
#import gpuscene/material/palette
#if MESHES
#import gpuscene/mesh/types
#endif
#endif

struct Varyings {
    @builtin(position) @invariant clip: vec4f,
    @location(0) data: vec3f,
    @location(1) @interpolate(flat) root: u32,
#if INSPECTS
    @location(2) position: vec3f,
    @location(3) @interpolate(flat) material: u32, // of a mesh
#endif
#if MARKS
    @location(4) @interpolate(flat) tag: u32,
    @location(5) barycentric: vec3f,
#endif
}

// Roots 0 and 1 are the terrain's.
fn is_mesh(root: u32) -> bool {
    return root >= 2u;
}

fn varyings_of(position: vec3f, root: u32, data: vec3f) -> Varyings {
    var out: Varyings;
    out.clip = frame.clip_from_eye * vec4f(position, 1.0);
    out.data = data;
    out.root = root;
#if INSPECTS
    out.position = position;
#if MESHES
    let own = max(root, 2u) - 2u;
    let instance = find_instance(own, 0u);
    out.material = select(0u, material_slot(instance, face_shape(instance, face_of_root(instance, own)).slots.x).material, is_mesh(root));
#endif
#endif
    return out;
}

#if WATER
#import gpuscene/terrain/water

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    var out = varyings_of(water_corner(index), 0u, WATER_DATA);
#if MARKS
    out.barycentric = vec3f(1.0); // it has no edges to show
#endif
    return out;
}
#else
#if MARKS
@group(0) @binding(18) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(19) var<storage, read> indices: array<u32>;

// WebGPU has no barycentric coordinates, so this variant draws without sharing vertices.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    let v = vertices[indices[index]];
    var out = varyings_of(v.position, v.root, v.data);
    out.tag = v.tag;
    out.barycentric = vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u));
    return out;
}
#else
@vertex
fn vertex(@location(0) position: vec3f, @location(1) root: u32, @location(2) data: vec3f) -> Varyings {
    return varyings_of(position, root, data);
}
#endif
#endif

#if INSPECTS
// The options of a mesh's material. Terrain is always opaque.
fn options_in(in: Varyings) -> u32 {
    return select(0u, materials[in.material].options, is_mesh(in.root));
}
#endif
