// The vertex stage of every pass that draws the scene with the hardware. raster.Features explains its flags.
#import render/frame
#import render/patchtree/vertex_data
#import render/raster/indices
#if EVAL_MATERIAL
#import gpuscene/material/table
#if MESHES
#import gpuscene/mesh/geometry
#endif
#endif

struct Varyings {
    @builtin(position) @invariant clip: vec4f, // invariant, since forward shading tests for equal depths
    @location(0) @interpolate(flat) triangle: u32, // its number, or 0 for the water plane
#if EVAL_MATERIAL
    @location(1) @interpolate(flat) root: u32,
    @location(2) position: vec3f,
    @location(3) @interpolate(flat) material: u32, // of a mesh
    @location(6) data: vec3f,
#endif
#if BARYCENTRICS
    @location(4) @interpolate(flat) patch_hash: u32,
    @location(5) barycentric: vec3f,
#endif
}

fn make_varyings(position: vec3f, root: u32, data: vec3f) -> Varyings {
    var out: Varyings;
    out.clip = frame.clip_from_eye * vec4f(position, 1.0);
#if EVAL_MATERIAL
    out.data = data;
    out.root = root;
    out.position = position;
#if MESHES
    let mesh_root = max(root, TERRAIN_ROOTS) - TERRAIN_ROOTS;
    let instance = instance_of_root(mesh_root);
    out.material = select(0u, face_material(instance, face_of_root(instance, mesh_root)).material, is_mesh_root(root));
#endif
#endif
    return out;
}

#if WATER
#import gpuscene/terrain/water

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    var out = make_varyings(water_corner(index), 0u, WATER_DATA);
#if BARYCENTRICS
    out.barycentric = vec3f(1.0); // far from every edge, so the wireframe shows none
#endif
    return out;
}
#else
// Only the provoking vertex knows the triangle, and only its flat outputs count.
fn indexed_vertex(index: u32) -> Varyings {
    let provokes = index % INDEX_KINDS == INDEX_OF_TRIANGLE;
    var number = index / INDEX_KINDS;
    var root = 0u;
    if provokes {
        let t = load_triangle(number);
        number = t.vertices.x;
        root = t.root;
    }
    var out = make_varyings(vertices[number].position, root, vertex_data(number, is_mesh_root(root) || index % INDEX_KINDS == INDEX_OF_MESH_VERTEX));
    out.triangle = index / INDEX_KINDS;
#if BARYCENTRICS
    out.patch_hash = ((vertices[number].data & PATCH_TAG_MASK) * 0x9e3779b1u) >> 16u; // spread by the golden ratio
#endif
    return out;
}

#if BARYCENTRICS
@group(0) @binding(AT_INDICES) var<storage, read> indices: array<u32>;

// WebGPU has no barycentric builtin, so this variant fetches its own indices and shares no vertices between triangles.
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    var out = indexed_vertex(indices[index]);
    out.barycentric = vec3f(vec3u(index % 3u) == vec3u(0u, 1u, 2u));
    return out;
}
#else
@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Varyings {
    return indexed_vertex(index);
}
#endif
#endif

#if EVAL_MATERIAL
// The option bits of a mesh's material. They are 0 on the terrain, which is always opaque.
fn mesh_material_options(in: Varyings) -> u32 {
    return select(0u, material_at(in.material).options, is_mesh_root(in.root));
}
#endif
