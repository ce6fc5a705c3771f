// The hardware's indices. WebGPU has no builtin for a triangle's number, so that travels in the index of the provoking vertex,
// which is the first. The other two are shared between triangles as usual, unless they are a cluster's or have alpha.
#import render/patchtree/format

// An index is a number above three bits that say what it is the number of.
const INDEX_OF_TERRAIN_VERTEX = 0u;
const INDEX_OF_MESH_VERTEX = 1u;
const INDEX_OF_TRIANGLE = 2u; // plus the corner
const INDEX_KINDS = 8u;

fn hardware_indices(number: u32, t: Triangle) -> vec3u {
    let own = number * INDEX_KINDS + INDEX_OF_TRIANGLE + vec3u(0u, 1u, 2u);
    let shared_vertices = t.vertices.yz * INDEX_KINDS + select(INDEX_OF_TERRAIN_VERTEX, INDEX_OF_MESH_VERTEX, is_mesh_root(t.root));
    return vec3u(own.x, select(shared_vertices, own.yz, is_cluster_root(t.root) || t.alpha != ALPHA_NONE));
}
