// Reads the Point.data of a frame's vertices.
#import render/patchtree/triangles

@group(0) @binding(AT_TOPOLOGY) var<storage, read> topology: array<u32>;

fn corner_data(t: Triangle, corner: u32) -> vec3f {
#if CLUSTERS
    if is_cluster_root(t.root) {
        return vec3f(vec2f(vec2u(face_corner(t, corner)) == vec2u(1u, 2u)), 0.0);
    }
#endif
    let index = component(t.vertices, corner);
    var at = vec2u(0u);
    if is_mesh_root(t.root) {
        let word = triangles[0].x + TOPOLOGY_VERTEX_WORDS * index;
        at = vec2u(topology[word], topology[word + 1u]);
    }
    return unpack_data(is_mesh_root(t.root), vertices[index].data, at);
}

fn triangle_data(t: Triangle) -> mat3x3f {
    return mat3x3f(corner_data(t, 0u), corner_data(t, 1u), corner_data(t, 2u));
}
