// The nodes of the tree. They have no pointers: a node carries the least slack of its ancestors, and so knows by itself when one has expired.
#import gpuscene/domain
#import render/patchtree/state

const UNJUDGED = 0u; // a leaf that may be too large to dice
const UNDICED = 1u;  // a patch
const DICED = 2u;    // a patch with a topology
const SPLIT = 3u;

// A triangle of one root, or a run of consecutive roots of meshes.
struct Node {
    at_ab: vec4u, // a triangle's domain coordinates
    at_c: vec2u,
    root: u32,  // a triangle's Patch.root, or the index of a run's first root
    roots: u32, // of a run, or 0
    centre: vec3f, // of its bounding box, from the eye
    distance: f32, // of a patch: the least from the detail eye that its importances were divided by
    reach: vec3f,  // the box's half size
    kind: u32,
    // How many metres of travel and octaves of zoom are left, until an ancestor expires (x, y) and until the node does (z, w).
    // A patch's z and w trade against each other: see patch_is_within.
    slack: vec4f,
    counts: vec4u, // of a patch's last topology: vertices, triangles, settled vertices, and levels of the others
    first: vec2u,  // vertex and triangle in the current half of the topology buffer
    words: vec2u,  // where its vertices and its triangles are in that buffer, which is the other half until they are copied
}

@group(0) @binding(AT_NODES) var<storage, read_write> nodes: array<Node>;

const UNLIMITED = 1e30;
const NO_NODE = 0xffffffffu;

// The part of a margin, in octaves, that is for the rounding of importances, which differs between kernels and between frames.
const ROUNDING_MARGIN = 0.002;

fn node_slot(index: u32) -> u32 {
    return run.current_half * run.node_capacity + index;
}

// Returns the first of some new nodes, or NO_NODE if they do not fit.
fn allocate_nodes(count: u32) -> u32 {
    let first = atomicAdd(&tree.rounds[current_round].nodes, count);
    return select(first, NO_NODE, first + count > run.node_capacity);
}

fn node_triangle(n: Node) -> DomainTriangle {
    return DomainTriangle(n.at_ab.xy, n.at_ab.zw, n.at_c, n.root);
}

fn domain_triangle(p: Patch) -> DomainTriangle {
    return DomainTriangle(p.a.at, p.b.at, p.c.at, p.root);
}

// `inherited` is the least slack of its ancestors.
fn triangle_node(t: DomainTriangle, inherited: vec2f) -> Node {
    var n = Node();
    n.at_ab = vec4u(t.a, t.b);
    n.at_c = t.c;
    n.root = t.root;
    n.slack = vec4f(inherited, 0.0, 0.0);
    return n;
}

struct Box {
    low: vec3f,
    high: vec3f,
}

fn box_around(b: Bounds) -> Box {
    return Box(min(b.a, min(b.b, b.c)) - b.reach, max(b.a, max(b.b, b.c)) + b.reach);
}

fn box_in_view(centre: vec3f, reach: vec3f) -> bool {
    return in_frustum(Bounds(centre, centre, centre, reach));
}

// Whether no importance in a patch has changed by more than its margin, plus some octaves.
fn patch_is_within(n: Node, extra_octaves: f32) -> bool {
    let octaves = n.slack.w + extra_octaves;
    return octaves >= 0.0 && n.slack.z >= n.distance * exp2(-octaves);
}

// The importance of a patch's edges if they had 2^octaves segments. Errors fall slowly at first and then fast, or the reverse,
// so beyond 8 segments this takes the greater of two estimates.
fn importance_after(edge: Edge, octaves: f32) -> f32 {
    let logs = log2(max(edge.importance, vec3f(1e-20)));
    let slopes = min(logs.yz - logs.xy, vec2f(0.0)) / 3.0;
    return exp2(logs.y + (octaves - 3.0) * select(slopes.x, max(slopes.x, slopes.y), octaves > 3.0));
}

// A split node expires once it is this much too small to be worth splitting, so that patches do not split and merge by turns.
const MERGE_HYSTERESIS = 1.3;

// The slack of a node that is split at an edge. The edge's middle is a corner of patches, and so must stay fully morphed.
// `size` is how many times too large the node is to be a patch.
fn split_slack(importance: f32, morph_span: f32, least_threshold: f32, size: f32, distance: f32) -> vec2f {
    let octaves = max(min(log2(importance / (morph_span * least_threshold)) - ROUNDING_MARGIN, log2(MERGE_HYSTERESIS * max(size, 1.0))), 0.0);
    let for_zoom = min(octaves / 3.0, 1.0);
    return vec2f(min(distance * (exp2(octaves - for_zoom) - 1.0), UNLIMITED), for_zoom);
}

// A half of a triangle, as tess/bisect makes them.
fn half_triangle(t: DomainTriangle, side: u32, second: bool) -> DomainTriangle {
    let a = select(select(t.a, t.b, side == 1u), t.c, side == 2u);
    let b = select(select(t.b, t.c, side == 1u), t.a, side == 2u);
    let c = select(select(t.c, t.a, side == 1u), t.b, side == 2u);
    return DomainTriangle(select(c, b, second), select(a, c, second), (a + b) / 2u, t.root);
}

fn is_on_surface(t: DomainTriangle) -> bool {
    return source_keeps(Patch(Corner(t.a, vec3f()), Corner(t.b, vec3f()), Corner(t.c, vec3f()), t.root));
}
