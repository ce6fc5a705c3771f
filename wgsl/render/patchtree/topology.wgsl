// The diced patches: for each vertex its domain coordinates and its links, and for each triangle three indices within its patch.
// The buffer has two halves, which runs write by turns. Each has all its vertices first.
#import render/patchtree/format
#import render/patchtree/state

@group(0) @binding(AT_TOPOLOGY) var<storage, read_write> topology: array<u32>;

const PATCH_INDEX_BITS = 9u;
const PATCH_CAPACITY = 512u; // vertices, and also triangles

// The words at which a vertex and a triangle of a half start.
fn topology_words(which_half: u32, first: vec2u) -> vec2u {
    let vertex_words = TOPOLOGY_VERTEX_WORDS * run.vertex_capacity;
    return which_half * (vertex_words + run.triangle_capacity) + vec2u(TOPOLOGY_VERTEX_WORDS * first.x, vertex_words + first.y);
}

fn topology_fits(first: vec2u, counts: vec2u) -> bool {
    return all(first + counts <= vec2u(run.vertex_capacity, run.triangle_capacity));
}

// How a vertex was made.
struct Links {
    ends: vec2u, // of the edge that it bisects. While that edge is to stay whole, the vertex collapses onto the first
    member: u32, // its root's place in the patch's run, or 0
    // 0 if it is settled: it stays fully morphed for as long as the topology is kept. Otherwise it is above the levels of both ends.
    level: u32,
}

const MAX_LEVEL = 127u;

fn pack_links(l: Links) -> u32 {
    return l.ends.x | (l.ends.y << PATCH_INDEX_BITS) | (l.member << 18u) | (l.level << 24u);
}

fn unpack_links(packed: u32) -> Links {
    return Links(vec2u(packed, packed >> PATCH_INDEX_BITS) & vec2u(PATCH_CAPACITY - 1u), (packed >> 18u) & (RUN_ROOTS - 1u), (packed >> 24u) & MAX_LEVEL);
}

// The five bits above a triangle's indices are for flags.
fn pack_corners(v: vec3u) -> u32 {
    return v.x | (v.y << PATCH_INDEX_BITS) | (v.z << (2u * PATCH_INDEX_BITS));
}

fn unpack_corners(packed: u32) -> vec3u {
    return (vec3u(packed) >> (vec3u(0u, 1u, 2u) * PATCH_INDEX_BITS)) & vec3u(PATCH_CAPACITY - 1u);
}

// Marks a half that lies outside the surface. It is drawn only if a collapse turns it into one of its ancestors.
const OFF_SURFACE = 1u << 27u;
