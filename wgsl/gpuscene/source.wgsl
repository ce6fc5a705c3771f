// A scene as the tessellator's source: the terrain's two roots, then those of the meshes.
#import tess/view
#if TERRAIN
#import gpuscene/terrain/patches
#endif
#if MESHES
#import gpuscene/mesh/patches
#endif

const FIRST_MESH_ROOT = 2u;

fn of_mesh(p: Patch) -> Patch {
    return Patch(p.a, p.b, p.c, p.root - FIRST_MESH_ROOT);
}

fn source_root(index: u32) -> Patch {
#if MESHES
    if index >= FIRST_MESH_ROOT {
        var p = mesh_root(index - FIRST_MESH_ROOT);
        p.root += FIRST_MESH_ROOT;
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
    if p.root >= FIRST_MESH_ROOT {
        return mesh_edge(of_mesh(p));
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
    return p.root >= FIRST_MESH_ROOT || terrain_keeps(p);
#else
    return p.root >= FIRST_MESH_ROOT;
#endif
}

fn source_shows(root: Patch) -> bool {
#if MESHES
    if root.root >= FIRST_MESH_ROOT {
        return mesh_shows(of_mesh(root));
    }
#endif
    return true;
}

fn source_face(index: u32) -> Face {
    var before = 0u;
#if TERRAIN
    before = terrain_faces().x * terrain_faces().y;
    if index < before {
        return terrain_face(index);
    }
#endif
#if MESHES
    var face = mesh_face(index - before);
    face.root += FIRST_MESH_ROOT;
    return face;
#else
    return Face();
#endif
}

fn source_point(root: u32, at: vec2u) -> Point {
#if MESHES
    if root >= FIRST_MESH_ROOT {
        return mesh_point(root - FIRST_MESH_ROOT, at);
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
    if root >= FIRST_MESH_ROOT {
        return mesh_facing(root - FIRST_MESH_ROOT);
    }
#endif
    return FACING_FRONT;
}

#if HOLES
fn source_covers(a: Vertex, b: Vertex, c: Vertex) -> bool {
    return a.root >= FIRST_MESH_ROOT || terrain_covers(a, b, c);
}
#endif
