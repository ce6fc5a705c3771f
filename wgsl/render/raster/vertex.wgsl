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
#if TESTS_ALPHA
#import gpuscene/mesh/cutout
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
#if TESTS_ALPHA
    @location(7) cutout: vec3f,                   // from cutout_coordinates
    @location(8) @interpolate(flat) alpha: vec2u, // the ALPHA_ constant, and the face's seed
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
    let face = face_of_root(instance, mesh_root);
    out.material = select(0u, face_material(instance, face).material, is_mesh_root(root));
#if TESTS_ALPHA
    out.cutout = cutout_coordinates(instance, face, out.material, data.xy);
    out.alpha = vec2u(select(ALPHA_NONE, alpha_kind(instance, face), is_mesh_root(root)), cutout_face(instance, face).seed);
#endif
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
// A shared vertex does not know the triangle. Only the provoking vertex's flat outputs count.
fn indexed_vertex(index: u32) -> Varyings {
    let number = index / INDEX_KINDS;
    let kind = index % INDEX_KINDS;
    var t = Triangle(vec3u(number), select(0u, TERRAIN_ROOTS, kind == INDEX_OF_MESH_VERTEX), ALPHA_NONE);
    if kind >= INDEX_OF_TRIANGLE {
        t = load_triangle(number);
    }
    let corner = max(kind, INDEX_OF_TRIANGLE) - INDEX_OF_TRIANGLE;
    var out = make_varyings(corner_position(t, corner), t.root, corner_data(t, corner));
    out.triangle = number;
#if BARYCENTRICS
    var tag = vertices[t.vertices.x].data & PATCH_TAG_MASK;
#if CLUSTERS
    if is_cluster_root(t.root) {
        tag = cluster_face(t.vertices.y).tag + 32u * load_drawn(t.vertices.x).identity;
    }
#endif
    out.patch_hash = (tag * 0x9e3779b1u) >> 16u; // spread by the golden ratio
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
