// Reads the Point.data of a frame's vertices.
#import render/patchtree/triangles

@group(0) @binding(AT_TOPOLOGY) var<storage, read> topology: array<u32>;

fn vertex_data(index: u32, on_mesh: bool) -> vec3f {
    var at = vec2u(0u);
    if on_mesh {
        let word = triangles[0].x + TOPOLOGY_VERTEX_WORDS * index;
        at = vec2u(topology[word], topology[word + 1u]);
    }
    return unpack_data(on_mesh, vertices[index].data, at);
}
