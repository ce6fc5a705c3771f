// What the kernels of a run are told, and the counts and lists that they pass to each other. The comment of package patchtree defines the terms.

struct RunSettings {
    padding: vec4u,         // see "Writing shaders" in docs/platforms.md
    mask_counts: vec4u,     // in x, the grids of the mask, which patchtree.Mask describes
    mask_axes: array<vec4f, 2>,
    mask_grids: array<vec4f, MASK_GRIDS>,
    mask_rows: array<vec4u, MASK_ROW_VECTORS>,
    previous_clip: mat4x4f, // from this frame's eye to the previous frame's clip space
    shift: vec3f,           // the previous run's eye, from this one's
    travel: f32,            // the most that any distance from the detail eye has changed since that run, in metres
    previous_size: vec2f,   // of the previous frame's viewport, in pixels
    zoom: f32,              // how far the tolerance has changed since that run, in octaves
    speed: f32,             // the travel that the next frames are expected to have
    scale: f32,             // of the first round
    threshold_bias: f32,    // the threshold over the scale
    max_margin: f32,        // in octaves of importance
    patch_octaves: f32,     // a patch's edges have at most about 2 to the power of this segments
    limit: u32,             // of triangles in the topology buffer
    rounds: u32,            // that are recorded
    node_capacity: u32,
    vertex_capacity: u32,
    triangle_capacity: u32,
    current_half: u32, // of the nodes and of the topology; the previous run wrote the other
    new_terrain: u32,  // 1 if the terrain's nodes cannot be kept
    new_meshes: u32,   // and the meshes'
    occlusion: u32,    // 1 to put off what the previous frame's Hi-Z hides
    hiz_columns: u32,
    tags: u32, // 1 to give vertices their patch's hash
    inherits: u32, // 1 if the CPU has not heard of any overflow, so that the previous run's scale may be newer than `scale`
    more_padding: vec3u,
    drops_hidden: u32, // 1 if hidden patches lose their topology, so that the next run does not count it
}

// It is the same for all threads of a dispatch.
struct Step {
    unused: u32, // Mesa's software adapter recompiles a kernel that branches on a uniform's first word
    round_number: u32,
    stage: u32, // FIRST_STAGE, SECOND_STAGE or ONLY_STAGE
    workgroups: u32,
}

// What a round has asked for, which may be more than the buffers hold.
struct Round {
    nodes: atomic<u32>,
    vertices: atomic<u32>,
    triangles: atomic<u32>,
    roots: atomic<u32>,          // in patches that are runs
    top_importance: atomic<u32>, // the bits of the greatest importance of a node that was not split
    lengths: array<atomic<u32>, NODE_LISTS>,
    padding: array<u32, 20>, // to a cache line of 128 bytes
}

struct TreeState {
    // These outlast a run.
    scale: f32,      // of the last run's final round
    kept_nodes: u32, // that it left
    broken: u32,     // 1 if even that round overflowed
    first_scale: f32, // of its first round
    peaks: vec4u, // of the nodes, vertices and triangles that recent runs have asked for

    // The CPU resets the rest before a run.
    first_octave: u32,             // for depth_bucket
    restarted: u32,                // 1 if the first round overflowed, which voids any triangles that were listed from it
    listed: array<atomic<u32>, 2>, // triangles in each list
    buckets: array<atomic<u32>, 16>, // and in each of its depth buckets
    inherited_scale: f32, // see update.wgsl
    cut_scale: f32,       // the greatest factor of the error, of the patches and of the clusters; only in a scene with clusters
    padding: array<u32, 2>,

    emitted: atomic<u32>, // triangles of the patches that were evaluated
    patches: atomic<u32>, // in view
    sampled_octaves: atomic<u32>, // the sum of the float exponents of some visible patches' distances
    samples: atomic<u32>,
    more_padding: array<u32, 28>,

    rounds: array<Round, MAX_ROUNDS>,
    lists: array<u32>, // NODE_LISTS lists of nodes' indices, each of node_capacity
}

@group(0) @binding(AT_RUN) var<uniform> run: RunSettings;
@group(0) @binding(AT_THIS_STEP) var<uniform> this_step: Step;
@group(0) @binding(AT_TREE) var<storage, read_write> tree: TreeState;

const TO_CLASSIFY = 0u;  // runs of roots
const TO_SPLIT = 1u;
const TO_SPLIT_LATER = 2u; // in the second stage
const TO_DICE = 3u;
const TO_DICE_IF_SEEN = 4u;
const TO_EVALUATE = 5u;
const TO_EVALUATE_IF_SEEN = 6u;

// Set in an entry of TO_CLASSIFY or TO_SPLIT for a patch that has outgrown its size.
const MUST_SPLIT = 0x80000000u;

// The round that the dispatch works on.
var<private> current_round: u32;

fn list_slot(list: u32, index: u32) -> u32 {
    return list * run.node_capacity + index;
}

// A node is put in a list at most once in a round, so no list overflows.
fn append_to_list(list: u32, entry: u32) {
    tree.lists[list_slot(list, atomicAdd(&tree.rounds[current_round].lengths[list], 1u))] = entry;
}
