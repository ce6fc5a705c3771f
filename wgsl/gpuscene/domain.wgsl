// The scene's patches and edges from their domain coordinates alone. The patch tree keeps only those between frames,
// since positions are measured from an eye that moves.
#import gpuscene/source

// A Patch without positions.
struct DomainTriangle {
    a: vec2u,
    b: vec2u,
    c: vec2u,
    root: u32,
}

#if MESHES
// The Corner at a point of a face. The faces on both sides of an edge get the same bits: the third vertex has no weight there,
// and the terms are added in the order of their weights.
fn mesh_corner(instance: Instance, face: u32, at: vec2u) -> Corner {
    let vertices = face_word(instance, face, FACE_VERTICES);
    var v = vertices.xyz;
    var w = vec3u(DOMAIN_ONE - at.x - at.y, at);
    if face < instance.quads { // its halves are flat, and meet on the diagonal from the first corner to the third
        v = vec3u(vertices.xz, select(vertices.w, vertices.y, at.x >= at.y));
        w = vec3u(DOMAIN_ONE - max(at.x, at.y), min(at.x, at.y), max(at.x, at.y) - min(at.x, at.y));
    }
    if w.x > w.y { v = v.yxz; w = w.yxz; }
    if w.y > w.z { v = v.xzy; w = w.xzy; }
    if w.x > w.y { v = v.yxz; w = w.yxz; }
    let weights = vec3f(w) / f32(DOMAIN_ONE);
    let lesser = fma(vertex_position(instance, v.y), vec3f(weights.y), vertex_position(instance, v.x) * weights.x);
    return Corner(at, fma(vertex_position(instance, v.z), vec3f(weights.z), lesser));
}
#endif

// The patch with its corners' positions, except on the terrain, where only an Edge's bounds depend on those.
fn patch_for_edges(t: DomainTriangle) -> Patch {
#if MESHES
    if is_mesh_root(t.root) {
        let instance = instance_of_root(t.root - TERRAIN_ROOTS);
        let face = face_of_root(instance, t.root - TERRAIN_ROOTS);
        return Patch(mesh_corner(instance, face, t.a), mesh_corner(instance, face, t.b), mesh_corner(instance, face, t.c), t.root);
    }
#endif
    return Patch(Corner(t.a, vec3f()), Corner(t.b, vec3f()), Corner(t.c, vec3f()), t.root);
}

// The patch with all its corners' positions.
fn patch_for_bounds(t: DomainTriangle) -> Patch {
    var p = patch_for_edges(t);
#if TERRAIN
    if !is_mesh_root(t.root) {
        p = Patch(terrain_corner(t.a), terrain_corner(t.b), terrain_corner(t.c), t.root);
    }
#endif
    return p;
}

// What an Edge says about the vertex in its middle.
struct Bisection {
    importance: f32,
    morph_span: f32,
    origin: u32,
}

// The edge may run either way.
fn source_bisection(root: u32, start: vec2u, end: vec2u) -> Bisection {
#if MESHES
    if is_mesh_root(root) {
        let instance = instance_of_root(root - TERRAIN_ROOTS);
        let face = face_of_root(instance, root - TERRAIN_ROOTS);
        let error = edge_error(instance, face, mesh_corner(instance, face, start), mesh_corner(instance, face, end));
        return Bisection(error.importance.x, MESH_MORPH_SPAN, FROM_MIDDLE);
    }
#endif
#if TERRAIN
    let edge = terrain_edge(Patch(Corner(start, vec3f()), Corner(end, vec3f()), Corner(start, vec3f()), root));
    return Bisection(edge.importance.x, edge.morph_span, edge.origin);
#else
    return Bisection();
#endif
}
