// Meshes as a source of patches for the tessellator. A triangle is one root patch, and a quad is two, both in the quad's coordinates.
//
// A Corner's position is in object space, on the face without smoothing: it is the midpoint of the edge that was bisected.
// The faces on both sides of an edge compute that from the same two positions, so they get the same bits.
#import gpuscene/mesh/culling
#import gpuscene/mesh/displace
#import gpuscene/mesh/edge_error

fn mesh_root(root: u32) -> Patch {
    let instance = instance_of_root(root);
    let face = face_of_root(instance, root);
    let quad = face < instance.quads;
    let half = select(0u, (root - instance.first_root) & 1u, quad);
    let vertices = face_word(instance, face, FACE_VERTICES);
    var corners: array<Corner, 3>;
    for (var i = 0u; i < 3u; i++) {
        let k = (i + 2u * half) & 3u;
        corners[i] = Corner(corner_coordinates(k, quad), vertex_position(instance, vertices[k]));
    }
    return Patch(corners[0], corners[1], corners[2], root - half); // both halves of a quad carry the first one's number
}

fn mesh_face(index: u32) -> Face {
    let instance = find_instance(index, BY_FACE);
    let face = index - instance.first_face;
    let quad = face < instance.quads;
    let root = instance.first_root + face + min(face, instance.quads);
    var visible = false;
    for (var half = 0u; half <= u32(quad); half++) {
        visible = visible || mesh_shows(mesh_root(root + half));
    }
    return Face(root, select(3u, 4u, quad), vec2u(0u), vec2u(DOMAIN_ONE), visible);
}

// Edge.morph_span. Among the edges above the threshold, a patch bisects the one with the highest priority.
// An edge of lower priority that is nearer the eye can pass the threshold first, so the choice can change as the eye moves.
// A long morph keeps that edge's new vertex near its start until then, which hides the change.
const MESH_MORPH_SPAN = 1.45;

fn mesh_edge(p: Patch) -> Edge {
    let instance = instance_of_root(p.root);
    let face = face_of_root(instance, p.root);
    var segment_importance = vec2f(0.0); // the greatest, with an edge in 8 segments and in 64
    // Each is (priority, importance, side): the best edge above the threshold, and the best whose new vertex has finished morphing.
    var best = vec3f(-1.0, 0.0, 0.0);
    var best_morphed = best;
    var rotated = p;
    // The loop must not be unrolled, or the compiler might round the three copies differently.
    for (var side = 0u; side < tess_view.triangle_sides; side++) {
        let error = edge_error(instance, face, rotated.a, rotated.b);
        let candidate = vec3f(error.priority, error.importance.x, f32(side));
        segment_importance = max(segment_importance, error.importance.yz);
        best = select(best, candidate, candidate.y > tess_threshold() && candidate.x > best.x);
        best_morphed = select(best_morphed, candidate, candidate.y > tess_threshold() * MESH_MORPH_SPAN && candidate.x > best_morphed.x);
        rotated = Patch(rotated.b, rotated.c, rotated.a, p.root);
    }
    // A patch that is too large to dice must be split in two, which needs a new vertex that has finished morphing.
    let chosen = select(best, best_morphed, segment_importance.x > tess_threshold() && best_morphed.x >= 0.0);
    let t = turned(p, u32(chosen.z));
    let middle = Corner((t.a.at + t.b.at) / 2u, (t.a.position + t.b.position) * 0.5);
    return Edge(u32(chosen.z), middle, vec3f(chosen.y, segment_importance), MESH_MORPH_SPAN, FROM_MIDDLE, mesh_bounds(instance, face, p));
}
