// Patches in memory. One buffer holds four lists: the patches to dice, the blocks to fan out
// into patches, and the two queues that refinement alternates between.
#import tess/types
#import tess/view

struct StoredPatch {
    a: vec4f, // position; w is unused
    b: vec4f,
    c: vec4f,
    at_ab: vec4u,
    at_c: vec2u,
    root: u32,
    young: u32, // once diced, the young_bit of each vertex that is not in place
}

// Where a patch's output lies.
struct Share {
    first_vertex: u32,
    first_triangle: u32,
    vertices: u32,
    triangles: u32,
}

struct Slot {
    stored: StoredPatch,
    share: Share,
}

@group(0) @binding(2) var<storage, read_write> slots: array<Slot>;
@group(0) @binding(3) var<storage, read_write> vertices: array<Vertex>;
@group(0) @binding(4) var<storage, read_write> triangles: array<u32>; // three patch-local indices each

const LOCAL_BITS = 10u;
const LOCAL_MASK = 1023u;

fn pack_local(v: vec3u) -> u32 {
    return v.x | (v.y << LOCAL_BITS) | (v.z << (2u * LOCAL_BITS));
}

// The last part has 12 bits.
fn unpack_local(packed: u32) -> vec3u {
    return vec3u(packed & LOCAL_MASK, (packed >> LOCAL_BITS) & LOCAL_MASK, packed >> (2u * LOCAL_BITS));
}

// A vertex's Growth is two local vertices that it starts midway between, and how far it has come.
const FULLY_GROWN = 4095u;

// The tag of a patch's vertices: a Growth that is complete, with a hash for its vertices.
// The multipliers are those of a 32-bit integer finaliser.
fn tag_of(p: Patch) -> u32 {
    let sum = p.a.at + p.b.at + p.c.at;
    var h = p.root;
    h = (h ^ (h >> 16u) ^ sum.x ^ (sum.x >> 15u)) * 0x85ebca6bu;
    h = (h ^ (h >> 13u) ^ sum.y ^ (sum.y >> 15u)) * 0xc2b2ae35u;
    return (h ^ (h >> 16u)) | (FULLY_GROWN << (2u * LOCAL_BITS));
}

// A bit stands for two vertices after the patch's corners, and the last bit for all the rest.
fn young_bit(local: u32) -> u32 {
    return 1u << min((local - 3u) / 2u, 31u);
}

fn write_vertex(index: u32, root: u32, at: vec2u, tag: u32) {
    // As float values, not bit patterns, which a GPU may flush or canonicalise.
    vertices[index] = Vertex(vec3f(vec2f(at >> vec2u(16u)), 0.0), root, vec3f(vec2f(at & vec2u(0xffffu)), 0.0), tag);
}

fn unplaced_at(index: u32) -> vec2u {
    return (vec2u(vertices[index].position.xy) << vec2u(16u)) | vec2u(vertices[index].data.xy);
}

fn block_slot(index: u32) -> u32 {
    return tess_view.patch_room + index;
}

fn queue_slot(queue: u32, index: u32) -> u32 {
    return tess_view.patch_room + (1u + queue) * tess_view.block_room + index;
}

fn store_patch(slot: u32, p: Patch) {
    slots[slot].stored = StoredPatch(vec4f(p.a.position, 0.0), vec4f(p.b.position, 0.0), vec4f(p.c.position, 0.0),
        vec4u(p.a.at, p.b.at), p.c.at, p.root, 0u);
}

fn load_patch(slot: u32) -> Patch {
    let s = slots[slot].stored;
    return Patch(Corner(s.at_ab.xy, s.a.xyz), Corner(s.at_ab.zw, s.b.xyz), Corner(s.at_c, s.c.xyz), s.root);
}

fn append_patch(p: Patch) {
    let index = atomicAdd(&tess_state.patches, 1u);
    if index < tess_view.patch_room {
        store_patch(index, p);
    }
}

fn patch_count() -> u32 {
    return min(atomicLoad(&tess_state.patches), tess_view.patch_room);
}

// Threads in a workgroup of the kernels that take a patch, a lane or a vertex each.
const GROUP = 64u;
