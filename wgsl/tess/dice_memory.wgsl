// The workgroup memory in which tess/dice bisects a batch.
//
// A vertex has two indices. Its batch index is its position in the arrays below, and its local index counts within its own patch.
#import tess/batches

// The vertices that a batch can have: as many as fit, with everything else, in WebGPU's default 16 KiB of workgroup memory.
// A right triangle of factor 8 has 66, and other shapes can have more.
const DICE_CAPACITY = 400u;

struct DiceVertex {
    position: vec3f, // Corner.position
    morph: u32,      // a morph word, but with batch indices
}

var<workgroup> dice_vertices: array<DiceVertex, DICE_CAPACITY>;
// Corner.at of each vertex. Once the vertices are written out, write_diced_triangles sorts triangles here.
var<workgroup> dice_coordinates: array<vec2u, DICE_CAPACITY>;
// For each vertex, from the top: 16 bits of sort key, 6 for its patch in the batch, and LOCAL_INDEX_BITS of local index.
var<workgroup> dice_vertex_ids: array<u32, DICE_CAPACITY>;
// A stack of the triangles still to visit grows from the start, and the list of finished triangles from the end.
// Each is the pack_local of three batch indices with the newest vertex last, and perhaps IS_SECOND_HALF.
var<workgroup> dice_triangles: array<u32, DICE_CAPACITY>;

// Set in a triangle that is Halves.second of its parent.
const IS_SECOND_HALF = 0x80000000u;

// The unit of a word's high 16 bits. Two counts share a word, so that one atomic addition updates both.
const HIGH_HALFWORD = 0x10000u;

// The output offset of a patch whose triangles were all culled.
const NO_DICE_OUTPUT = 0xffffffffu;

// A patch of the batch.
struct DicePatch {
    offsets: vec2u, // of its first vertex and first triangle in the batch's output, or NO_DICE_OUTPUT
    root: u32,
    hash: u32,
    counts: atomic<u32>,   // vertices in the low halfword, and finished triangles in the high
    morphing: atomic<u32>, // its StoredPatch.morphing; once that is stored, a counter for write_diced_triangles
}

struct DiceCounters {
    vertices: atomic<u32>, // asked for, which may be more than DICE_CAPACITY
    stacked: atomic<u32>,
    finished: atomic<u32>,
    output_counts: atomic<u32>,  // the sum of DicePatch.counts, over the patches that have triangles
    first_vertex: atomic<u32>,   // of the batch, in `vertices`
    first_triangle: atomic<u32>, // of the batch, in `local_triangles`
}

var<workgroup> dice_patches: array<DicePatch, MAX_PATCHES_PER_BATCH>;
var<workgroup> dice_counters: DiceCounters;
// The batch's part of two of TessState's histograms: bisections in the low halfword, and discards in the high.
var<workgroup> dice_histogram: array<atomic<u32>, IMPORTANCE_BINS>;

fn unpack_halfwords(counts: u32) -> vec2u {
    return vec2u(counts % HIGH_HALFWORD, counts / HIGH_HALFWORD);
}

// The index in dice_patches of the patch that a vertex belongs to.
fn dice_patch_of(vertex: u32) -> u32 {
    return (dice_vertex_ids[vertex] % HIGH_HALFWORD) >> LOCAL_INDEX_BITS;
}

fn local_index_of(vertex: u32) -> u32 {
    return dice_vertex_ids[vertex] & LOCAL_INDEX_MASK;
}

// A key that orders a patch's triangles depth first in its bisection tree, so that neighbours are drawn together and hit the vertex cache.
//
// The patch spans the keys from 0 to HIGH_HALFWORD, each bisection halves the span, and a triangle's key is the middle of its span.
// A vertex keeps the key of the triangle whose bisection made it, and a corner of the patch has 0.
fn triangle_sort_key(triangle: u32) -> u32 {
    let parent = dice_vertex_ids[unpack_local(triangle & ~IS_SECOND_HALF).z] / HIGH_HALFWORD;
    let quarter_span = (parent & (~parent + 1u)) / 2u; // a key's lowest set bit is half of its span
    return select(select(parent - quarter_span, parent + quarter_span, triangle >= IS_SECOND_HALF), HIGH_HALFWORD / 2u, parent == 0u);
}

fn store_dice_vertex(vertex: u32, corner: Corner, patch_index: u32, local: u32, morph: vec3u) {
    dice_vertices[vertex] = DiceVertex(corner.position, pack_local(morph));
    dice_coordinates[vertex] = corner.at;
    dice_vertex_ids[vertex] = (patch_index << LOCAL_INDEX_BITS) | local;
}

fn load_dice_corner(vertex: u32) -> Corner {
    return Corner(dice_coordinates[vertex], dice_vertices[vertex].position);
}
