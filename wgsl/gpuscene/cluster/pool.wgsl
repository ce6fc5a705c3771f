// The pool of clusters: a texture that is read as one long array. Package gpucluster fills it, and describes its layout.
#import gpuscene/mesh/vertex_words

@group(0) @binding(AT_CLUSTER_POOL) var cluster_pool: texture_2d<u32>;

fn pool_texel(address: u32) -> vec4u {
    return textureLoad(cluster_pool, vec2u(address & ((1u << POOL_WIDTH_BITS) - 1u), address >> POOL_WIDTH_BITS), 0);
}

struct ClusterFace {
    vertices: vec3u, // their addresses
    slot: u32,       // of its material
    tag: u32,        // a few bits that tell its cluster from the neighbours
}

// A face's address counts halves of texels.
fn cluster_face(address: u32) -> ClusterFace {
    let texel = pool_texel(address / 2u);
    let words = select(texel.xy, texel.zw, (address & 1u) == 1u);
    return ClusterFace(address / 2u + (vec3u(words.x, words.x >> 16u, words.y) & vec3u(0x3fffu)), (words.y >> 14u) & 0x1fffu, words.y >> 27u);
}

// In object space.
fn cluster_position(vertex: u32) -> vec3f {
    return bitcast<vec3f>(pool_texel(vertex).xyz);
}

// A vertex as the three words that the geometry buffer would have for it. It is displaced along its normal.
fn cluster_vertex_words(vertex: u32) -> VertexWords {
    let first = pool_texel(vertex);
    let second = pool_texel(vertex + 1u);
    let tangent = ((second.z & 0xfffu) << 4u) | (((second.z >> 12u) & 0xfffu) << 20u);
    let alpha = (1.0 + f32((second.z >> 24u) & 127u) / 127.0) * select(1.0, -1.0, (second.z >> 31u) != 0u);
    let root = vec3f((vec3u(second.w) >> vec3u(0u, 10u, 20u)) & vec3u(1023u)) / CLUSTER_COLOR_STEPS;
    return VertexWords(first, vec4u(second.xy, first.w, tangent), bitcast<vec4u>(vec4f(root * root, alpha)));
}
