// The scene as a source for the tessellator, with the functions that tess/types describes.
// Each one passes the call on to the terrain or to the meshes, by the root's number.
#import gpuscene/roots
#import tess/view
#if TERRAIN
#import gpuscene/terrain/patches
#endif
#if MESHES
#import gpuscene/mesh/patches
#endif

// The meshes number their roots from 0.
fn to_mesh_patch(p: Patch) -> Patch {
    return Patch(p.a, p.b, p.c, p.root - TERRAIN_ROOTS);
}

fn source_root(index: u32) -> Patch {
#if MESHES
    if is_mesh_root(index) {
        var p = mesh_root(index - TERRAIN_ROOTS);
        p.root += TERRAIN_ROOTS;
        return p;
    }
#endif
#if TERRAIN
    return terrain_root(index);
#else
    return Patch();
#endif
}

fn source_edge(p: Patch) -> Edge {
#if MESHES
    if is_mesh_root(p.root) {
        return mesh_edge(to_mesh_patch(p));
    }
#endif
#if TERRAIN
    return terrain_edge(p);
#else
    return Edge();
#endif
}

fn source_keeps(p: Patch) -> bool {
#if TERRAIN
    return is_mesh_root(p.root) || terrain_keeps(p);
#else
    return is_mesh_root(p.root);
#endif
}

fn source_shows(root: Patch) -> bool {
#if MESHES
    if is_mesh_root(root.root) {
        return mesh_shows(to_mesh_patch(root));
    }
#endif
    return true;
}

fn source_face(index: u32) -> Face {
    var first_mesh_face = 0u;
#if TERRAIN
    first_mesh_face = terrain_faces().x * terrain_faces().y;
    if index < first_mesh_face {
        return terrain_face(index);
    }
#endif
#if MESHES
    var face = mesh_face(index - first_mesh_face);
    face.root += TERRAIN_ROOTS;
    return face;
#else
    return Face();
#endif
}

fn source_point(root: u32, at: vec2u) -> Point {
#if MESHES
    if is_mesh_root(root) {
        return mesh_point(root - TERRAIN_ROOTS, at);
    }
#endif
#if TERRAIN
    return terrain_point(root, at);
#else
    return Point();
#endif
}

fn source_facing(root: u32) -> u32 {
#if MESHES
    if is_mesh_root(root) {
        return mesh_facing(root - TERRAIN_ROOTS);
    }
#endif
    return FACING_FRONT;
}

#if HOLES
fn source_covers(a: Vertex, b: Vertex, c: Vertex) -> bool {
    return is_mesh_root(a.root) || terrain_covers(a, b, c);
}
#endif
