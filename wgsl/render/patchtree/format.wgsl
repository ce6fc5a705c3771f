// The formats of the triangles and vertices that the patch tree leaves for a frame. This module has no resources.
#import gpuscene/roots
#import tess/types

struct PackedVertex {
    position: vec3f, // from the eye
    data: u32,       // from pack_data
}

const DISPLACEMENT_STEPS = 255.0;      // on either side of 0, in 9 bits
const DISPLACEMENT_MIN_EXPONENT = -16; // and the greatest is 15

// Packs a Point.data. On a mesh only the height is kept, since (s, t) are the vertex's domain coordinates.
// On the terrain it is a displacement, whose components share an exponent. It only serves to find the slope and the water's depth.
fn pack_data(root: u32, data: vec3f) -> u32 {
    let largest = max(abs(data.x), max(abs(data.y), abs(data.z)));
    let exponent = clamp(i32(bitcast<u32>(largest) >> 23u) - 126, DISPLACEMENT_MIN_EXPONENT, DISPLACEMENT_MIN_EXPONENT + 31);
    let steps = vec3u(clamp(data * bitcast<f32>(u32(127 - exponent) << 23u), vec3f(-1.0), vec3f(1.0)) * DISPLACEMENT_STEPS + (DISPLACEMENT_STEPS + 0.5));
    let displacement = steps.y | (steps.x << 9u) | (steps.z << 18u) | (u32(exponent - DISPLACEMENT_MIN_EXPONENT) << 27u);
    return select(displacement, bitcast<u32>(data.z), is_mesh_root(root));
}

fn unpack_data(on_mesh: bool, packed: u32, at: vec2u) -> vec3f {
    let steps = vec3f((vec3u(packed) >> vec3u(9u, 0u, 18u)) & vec3u(511u)) - DISPLACEMENT_STEPS;
    let unit = bitcast<f32>(((packed >> 27u) + u32(127 + DISPLACEMENT_MIN_EXPONENT)) << 23u) / DISPLACEMENT_STEPS;
    return select(steps * unit, vec3f(vec2f(at) / f32(DOMAIN_ONE), bitcast<f32>(packed)), on_mesh);
}

// For the `patches` view, these bits of the data are replaced by a hash of the patch.
const PATCH_TAG_MASK = 255u;

// The words of a vertex in the topology buffer: its domain coordinates, and its links (see topology.wgsl).
const TOPOLOGY_VERTEX_WORDS = 3u;

// A triangle, which is counter-clockwise from the side that is drawn.
struct Triangle {
    // A cluster's triangle has none. It has its instance's row among them, its face's address, and 1 if it is that face's back.
    vertices: vec3u,
    root: u32,
    alpha: u32, // an ALPHA_ constant
}

// A triangle takes two words. Its vertices are in one patch, so the second and third are offsets from the first.
// The top of the second word is its root, plus ROOT_LIMIT times its alpha. That leaves the values from CLUSTER_TRIANGLE on for clusters.
const VERTEX_OFFSET_BITS = 10u;
const VERTEX_OFFSET_BIAS = 512u;
const CLUSTER_TRIANGLE = 7u << 29u;

fn pack_triangle(t: Triangle) -> vec2u {
    let offsets = t.vertices.yz + VERTEX_OFFSET_BIAS - t.vertices.x;
    let of_cluster = vec2u(t.vertices.y, CLUSTER_TRIANGLE | (t.vertices.x << 3u) | (t.alpha << 1u) | t.vertices.z);
    return select((vec2u(t.vertices.x, t.root + t.alpha * ROOT_LIMIT) << vec2u(VERTEX_OFFSET_BITS)) | offsets, of_cluster, t.root >= CLUSTER_ROOT);
}

fn unpack_triangle(packed: vec2u, number: u32) -> Triangle {
    let high = packed >> vec2u(VERTEX_OFFSET_BITS);
    let alpha = u32(high.y >= ROOT_LIMIT) + u32(high.y >= 2u * ROOT_LIMIT);
    let own = vec3u(high.x, high.x + (packed & vec2u(2u * VERTEX_OFFSET_BIAS - 1u)) - VERTEX_OFFSET_BIAS);
    let in_cluster = CLUSTERS && packed.y >= CLUSTER_TRIANGLE;
    return Triangle(select(own, vec3u((packed.y - CLUSTER_TRIANGLE) >> 3u, packed.x, packed.y & 1u), in_cluster),
        select(high.y - alpha * ROOT_LIMIT, TERRAIN_ROOTS + CLUSTER_ROOT + number, in_cluster), select(alpha, (packed.y >> 1u) & 3u, in_cluster));
}

// The buffer of triangles has two lists. The first grows up from number 1, and is drawn in the first phase of occlusion culling.
// The second grows down from the end. Number 0 is no triangle: its x is where the frame's vertices start in the topology buffer.
fn triangle_number(list: u32, index: u32, buffer_length: u32) -> u32 {
    return select(1u + index, buffer_length - 1u - index, list == 1u);
}

// The hardware draws triangles bucket by bucket, from near to far. A bucket is an octave of distance, and the last is for triangles with alpha.
// No operation here rounds, so all kernels agree.
fn depth_bucket(position: vec3f, alpha: u32, first_octave: u32) -> u32 {
    let octave = bitcast<u32>(max(abs(position.x), max(abs(position.y), abs(position.z)))) >> 23u;
    return select(min(max(octave, first_octave) - first_octave, DEPTH_BUCKETS - 2u), DEPTH_BUCKETS - 1u, alpha != ALPHA_NONE);
}
