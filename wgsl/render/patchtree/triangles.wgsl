// Reads a frame's triangles. patchtree.Triangles has the bindings.
#import render/patchtree/format
#if CLUSTERS
#import render/cut/drawn_instance
#endif

@group(0) @binding(AT_TRIANGLES) var<storage, read> triangles: array<vec2u>;
@group(0) @binding(AT_VERTICES) var<storage, read> vertices: array<PackedVertex>;

fn load_triangle(number: u32) -> Triangle {
    return unpack_triangle(triangles[number], number);
}

// The columns are the positions of its corners, from the eye.
fn triangle_corners(t: Triangle) -> mat3x3f {
#if CLUSTERS
    if is_cluster_root(t.root) {
        let v = cluster_face(t.vertices.y).vertices;
        return drawn_corners(load_drawn(t.vertices.x), select(v, v.xzy, t.vertices.z == 1u));
    }
#endif
    return mat3x3f(vertices[t.vertices.x].position, vertices[t.vertices.y].position, vertices[t.vertices.z].position);
}

// Which of a cluster's face's corners a triangle's corner is.
fn face_corner(t: Triangle, corner: u32) -> u32 {
    return select(corner, (3u - corner) % 3u, t.vertices.z == 1u);
}

fn component(v: vec3u, i: u32) -> u32 {
    return select(select(v.x, v.y, i == 1u), v.z, i == 2u);
}

// One column of triangle_corners.
fn corner_position(t: Triangle, corner: u32) -> vec3f {
#if CLUSTERS
    if is_cluster_root(t.root) {
        return drawn_position(load_drawn(t.vertices.x), component(cluster_face(t.vertices.y).vertices, face_corner(t, corner)));
    }
#endif
    return vertices[component(t.vertices, corner)].position;
}
