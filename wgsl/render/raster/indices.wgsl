// The hardware's indices. WebGPU has no builtin for a triangle's number, so that travels in the index of the provoking vertex,
// which is the first. The other two are shared between triangles as usual.
#import render/patchtree/format

// An index is a number above two bits that say what it is the number of.
const INDEX_OF_TERRAIN_VERTEX = 0u;
const INDEX_OF_TRIANGLE = 1u;
const INDEX_OF_MESH_VERTEX = 2u;
const INDEX_KINDS = 4u;

fn hardware_indices(number: u32, t: Triangle) -> vec3u {
    return vec3u(number * INDEX_KINDS + INDEX_OF_TRIANGLE, t.vertices.yz * INDEX_KINDS + select(INDEX_OF_TERRAIN_VERTEX, INDEX_OF_MESH_VERTEX, is_mesh_root(t.root)));
}
