// The buffers of patches, vertices and triangles, and the formats that the kernels exchange through them.
#import tess/types
#import tess/view

// A Patch in a buffer.
struct StoredPatch {
    a: vec4f, // Corner.position; w is unused
    b: vec4f,
    c: vec4f,
    at_ab: vec4u,
    at_c: vec2u,
    root: u32,
    morphing: u32, // once the patch is diced, the morphing_bit of each vertex that is not yet in place
}

// Where a diced patch lies in `vertices` and `local_triangles`.
struct OutputRange {
    first_vertex: u32,
    first_triangle: u32,
    vertices: u32,
    triangles: u32,
}

struct PatchSlot {
    stored: StoredPatch,
    output: OutputRange,
}

// Four lists, one after another: the patches to dice, the blocks to split into patches, and the two queues of split_roots.
@group(0) @binding(2) var<storage, read_write> patch_slots: array<PatchSlot>;
// A vertex has three states. Dicing writes its domain coordinates and a morph word, evaluate_vertices replaces the coordinates
// with its position and data, and morph_vertices replaces the morph word with its patch's hash.
@group(0) @binding(3) var<storage, read_write> vertices: array<Vertex>;
// Three local indices each, from pack_local. A local index counts from the patch's first vertex.
@group(0) @binding(4) var<storage, read_write> local_triangles: array<u32>;

const LOCAL_INDEX_MASK = (1u << LOCAL_INDEX_BITS) - 1u;

// Packs two local indices, and above them a third value that has the remaining 12 bits.
fn pack_local(v: vec3u) -> u32 {
    return v.x | (v.y << LOCAL_INDEX_BITS) | (v.z << (2u * LOCAL_INDEX_BITS));
}

fn unpack_local(packed: u32) -> vec3u {
    return vec3u(packed & LOCAL_INDEX_MASK, (packed >> LOCAL_INDEX_BITS) & LOCAL_INDEX_MASK, packed >> (2u * LOCAL_INDEX_BITS));
}

// A morph word is the pack_local of two vertices and a progress. At progress 0 the vertex lies midway between those two,
// and at MORPH_COMPLETE, which fills the 12 bits, it lies on the true surface.
const MORPH_COMPLETE = 4095u;

// The Vertex.tag of a patch's vertices. It is also a complete morph word, so a vertex that is in place needs no second write.
// The multipliers are those of MurmurHash3's finaliser.
fn patch_hash(p: Patch) -> u32 {
    let sum = p.a.at + p.b.at + p.c.at;
    var h = p.root;
    h = (h ^ (h >> 16u) ^ sum.x ^ (sum.x >> 15u)) * 0x85ebca6bu;
    h = (h ^ (h >> 13u) ^ sum.y ^ (sum.y >> 15u)) * 0xc2b2ae35u;
    return (h ^ (h >> 16u)) | (MORPH_COMPLETE << (2u * LOCAL_INDEX_BITS));
}

// A vertex's bit in StoredPatch.morphing. The three corners have none. Each bit stands for two vertices, and the last for all the rest.
fn morphing_bit(local: u32) -> u32 {
    return 1u << min((local - 3u) / 2u, 31u);
}

// Writes a vertex that has yet to be evaluated. position.xy holds the high 16 bits of its domain coordinates, and data.xy the low 16.
// They are stored as float values, not as bit patterns, which a GPU may flush or canonicalise.
fn write_domain_vertex(index: u32, root: u32, at: vec2u, tag: u32) {
    vertices[index] = Vertex(vec3f(vec2f(at >> vec2u(16u)), 0.0), root, vec3f(vec2f(at & vec2u(0xffffu)), 0.0), tag);
}

// Returns the coordinates that write_domain_vertex stored.
fn read_domain_vertex(index: u32) -> vec2u {
    return (vec2u(vertices[index].position.xy) << vec2u(16u)) | vec2u(vertices[index].data.xy);
}

fn block_slot(index: u32) -> u32 {
    return tess_view.patch_capacity + index;
}

// `queue` is 0 or 1.
fn queue_slot(queue: u32, index: u32) -> u32 {
    return tess_view.patch_capacity + (1u + queue) * tess_view.block_capacity + index;
}

fn store_patch(slot: u32, p: Patch) {
    patch_slots[slot].stored = StoredPatch(vec4f(p.a.position, 0.0), vec4f(p.b.position, 0.0), vec4f(p.c.position, 0.0),
        vec4u(p.a.at, p.b.at), p.c.at, p.root, 0u);
}

fn load_patch(slot: u32) -> Patch {
    let s = patch_slots[slot].stored;
    return Patch(Corner(s.at_ab.xy, s.a.xyz), Corner(s.at_ab.zw, s.b.xyz), Corner(s.at_c, s.c.xyz), s.root);
}

// Adds a patch to the list to dice. One that does not fit is still counted, so that the budget sees the overflow.
fn append_patch(p: Patch) {
    let index = atomicAdd(&tess_state.patches, 1u);
    if index < tess_view.patch_capacity {
        store_patch(index, p);
    }
}

// The number of patches that the list to dice holds.
fn patch_count() -> u32 {
    return min(atomicLoad(&tess_state.patches), tess_view.patch_capacity);
}
