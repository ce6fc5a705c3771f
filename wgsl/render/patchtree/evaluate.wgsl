// A workgroup turns one patch at a time into this frame's vertices and triangles.
//
// The topology has every vertex that the frame may need. Each that is not settled is judged here, for this frame's eye,
// and collapses onto an end of its edge if the edge is to stay whole. That undoes the bisection exactly, so the triangles
// do not depend on when a patch was diced. All patches are judged and evaluated by this one kernel, and so agree to the bit.
//
// The first stage takes the patches that the previous frame did not hide, and the second those of the rest that the first phase does not.
#import render/patchtree/list_triangles
#import render/patchtree/patch_queue
#import render/patchtree/topology
#import tess/triangle_tests

var<workgroup> patch_vertices: array<PackedVertex, PATCH_CAPACITY>;
// A vertex's packed links until it is resolved. Then it is the vertex that stands for it, which is itself unless it has collapsed.
var<workgroup> patch_links: array<u32, PATCH_CAPACITY>;
// The bits of how far each vertex has morphed, from 0 to 1. Then the triangles that have survived culling.
var<workgroup> patch_scratch: array<u32, PATCH_CAPACITY>;
// For each root: its Patch.root, above ROOT_SHOWS, its ALPHA_ constant and its FACING_ constant.
var<workgroup> patch_roots: array<u32, RUN_ROOTS>;
var<workgroup> patch_emitted: atomic<u32>;

const ROOT_ALPHA_SHIFT = 2u;
const ROOT_SHOWS = 16u;
const ROOT_SHIFT = 5u;
const COLLAPSED = -1.0; // in place of a progress

// Flags of a triangle in patch_scratch.
const DRAW_FRONT = 1u << 27u;
const DRAW_BACK = 1u << 28u;
const SECOND_LIST = 1u << 29u;

// A kept topology moves to the buffer's current half, whether or not the patch is hidden.
fn take_patch(thread: u32, index: u32) {
    let slot = node_slot(index);
    let source = nodes[slot].words;
    let destination = topology_words(run.current_half, nodes[slot].first);
    let moves = source.x != destination.x && patch_queue.list == TO_EVALUATE;
    let counts = select(vec2u(0u), nodes[slot].counts.xy, moves);
    // A vertex and a triangle are loaded together, so that their latencies overlap.
    for (var i = thread; i < max(counts.x, counts.y); i += PATCH_THREADS) {
        let offset = TOPOLOGY_VERTEX_WORDS * min(i, counts.x - 1u);
        let triangle = topology[source.y + min(i, counts.y - 1u)];
        let vertex = vec3u(topology[source.x + offset], topology[source.x + offset + 1u], topology[source.x + offset + 2u]);
        if i < counts.x {
            topology[destination.x + offset] = vertex.x;
            topology[destination.x + offset + 1u] = vertex.y;
            topology[destination.x + offset + 2u] = vertex.z;
        }
        if i < counts.y {
            topology[destination.y + i] = triangle;
        }
    }
}

// Fills patch_roots. A thread has the same roots in both loops.
fn judge_roots(thread: u32, n: Node) {
    // A displaced face has no cone of normals, so only the view's border can cull it.
    var may_cull = !box_in_view(n.centre, -n.reach);
    for (var member = thread; member < max(n.roots, 1u); member += PATCH_THREADS) {
        var root = n.root;
        var flags = ROOT_SHOWS | FACING_FRONT;
#if MESHES
        if is_mesh_root(root) {
            let number = root + member - TERRAIN_ROOTS;
            let instance = instance_of_root(number);
            let face = face_of_root(instance, number);
            // Both halves of a quad carry the first one's number.
            root += member - select(0u, (number - instance.first_root) & 1u, face < instance.quads);
            flags = ROOT_SHOWS | (alpha_kind(instance, face) << ROOT_ALPHA_SHIFT) | facing_of(face_options(instance, face), instance.handedness < 0.0);
            may_cull = may_cull || instance.max_displacement == 0.0;
        }
#endif
        patch_roots[member] = (root << ROOT_SHIFT) | flags;
    }
#if MESHES
    for (var member = thread; member < select(0u, max(n.roots, 1u), may_cull && is_mesh_root(n.root)); member += PATCH_THREADS) {
        var p: Patch;
        if n.roots > 0u { p = source_root(n.root + member); } else { p = patch_for_edges(node_triangle(n)); }
        if !source_shows(p) {
            patch_roots[member] &= ~ROOT_SHOWS;
        }
    }
#endif
}

fn coordinates_of(n: Node, vertex: u32) -> vec2u {
    let word = n.words.x + TOPOLOGY_VERTEX_WORDS * vertex;
    return vec2u(topology[word], topology[word + 1u]);
}

fn links_of(n: Node, vertex: u32) -> Links {
    return unpack_links(topology[n.words.x + TOPOLOGY_VERTEX_WORDS * vertex + 2u]);
}

// Finds how far a vertex has morphed, and the two vertices that it starts midway between (Hoppe 1996).
fn judge_vertex(n: Node, vertex: u32) {
    var links = links_of(n, vertex);
    let b = source_bisection(patch_roots[links.member] >> ROOT_SHIFT, coordinates_of(n, links.ends.x), coordinates_of(n, links.ends.y));
    let progress = select(1.0, saturate((b.importance / threshold - 1.0) / (b.morph_span - 1.0)), tess_option(MORPH) && b.origin != FROM_NOWHERE);
    if b.importance > threshold {
        links.ends = select(select(links.ends, links.ends.xx, b.origin == FROM_START), links.ends.yy, b.origin == FROM_END);
    }
    patch_links[vertex] = pack_links(links);
    patch_scratch[vertex] = bitcast<u32>(select(COLLAPSED, progress, b.importance > threshold));
}

// Collapses or morphs a vertex whose ends have been resolved.
fn resolve_vertex(vertex: u32, links: Links) {
    let ends = vec2u(patch_links[links.ends.x], patch_links[links.ends.y]);
    let progress = bitcast<f32>(patch_scratch[vertex]);
    let collapses = progress == COLLAPSED || any(ends != links.ends);
    patch_links[vertex] = select(vertex, ends.x, collapses);
    if !collapses && progress < 1.0 {
        let root = patch_roots[links.member] >> ROOT_SHIFT;
        let start = patch_vertices[ends.x];
        let end = patch_vertices[ends.y];
        let own = patch_vertices[vertex];
        let on_mesh = is_mesh_root(root);
        let data = mix(0.5 * (unpack_data(on_mesh, start.data, vec2u()) + unpack_data(on_mesh, end.data, vec2u())), unpack_data(on_mesh, own.data, vec2u()), progress);
        patch_vertices[vertex] = PackedVertex(mix((start.position + end.position) * 0.5, own.position, progress), pack_data(root, data));
    }
}

// The entry of patch_roots for a triangle.
fn root_of_corner(n: Node, vertex: u32) -> u32 {
    var member = 0u;
    if n.roots > 1u {
        member = links_of(n, vertex).member;
    }
    return patch_roots[member];
}

fn precedes(a: vec3f, b: vec3f) -> bool {
    return a.x < b.x || (a.x == b.x && (a.z < b.z || (a.z == b.z && a.y < b.y)));
}

// A collapse rotates a triangle's corners, which would change how its depths are rounded. This puts them in an order of their own.
fn from_least_corner(v: vec3u) -> vec3u {
    let a = patch_vertices[v.x].position;
    let b = patch_vertices[v.y].position;
    let c = patch_vertices[v.z].position;
    return select(select(v, v.yzx, precedes(b, a)), v.zxy, precedes(c, a) && precedes(c, b));
}

// Returns a triangle's entry of patch_scratch, or 0 if collapses have removed it.
fn cull_triangle(n: Node, stored: u32, in_second_phase: bool) -> u32 {
    let own = unpack_corners(stored);
    let resolved = vec3u(patch_links[own.x], patch_links[own.y], patch_links[own.z]);
    let v = from_least_corner(resolved);
    let root = root_of_corner(n, own.x);
    let a = patch_vertices[v.x].position;
    let b = patch_vertices[v.y].position;
    let c = patch_vertices[v.z].position;
    // Positions are compared, since a patch can have two copies of a vertex.
    let is_gone = select((stored & OFF_SURFACE) != 0u, all(a == b) || all(b == c) || all(c == a), any(resolved != own));
    if is_gone || (root & ROOT_SHOWS) == 0u {
        return 0u;
    }
    var sides = sides_to_draw(a, b, c, root & 3u);
#if HOLES
    let number = root >> ROOT_SHIFT;
    sides = select(vec2(false), sides, source_covers(Vertex(a, number, unpack_data(false, patch_vertices[v.x].data, vec2u()), 0u),
        Vertex(b, number, unpack_data(false, patch_vertices[v.y].data, vec2u()), 0u), Vertex(c, number, unpack_data(false, patch_vertices[v.z].data, vec2u()), 0u)));
#endif
    var list = 1u;
    if any(sides) {
        if !in_second_phase {
            list = first_phase_list(a, b, c);
        }
        count_triangles(list, a, (root >> ROOT_ALPHA_SHIFT) & 3u, u32(sides.x) + u32(sides.y));
    }
    return pack_corners(v) | select(0u, DRAW_FRONT, sides.x) | select(0u, DRAW_BACK, sides.y) | (list * SECOND_LIST);
}

// A hash for the `patches` view. The multiplier is 2^32 over the golden ratio.
fn patch_tag(n: Node) -> u32 {
    let sum = n.at_ab.xy + n.at_ab.zw + n.at_c;
    return ((((sum.x ^ (sum.x >> 15u)) * 0x9e3779b1u + (sum.y ^ (sum.y >> 15u))) * 0x9e3779b1u + n.root) * 0x9e3779b1u) >> 24u;
}

fn evaluate_vertices(thread: u32, n: Node) {
    judge_roots(thread, n);
    workgroupBarrier();
    for (var i = n.counts.z + thread; i < n.counts.x; i += PATCH_THREADS) {
        judge_vertex(n, i);
    }
    // A thread evaluates the vertices that it has judged, so no barrier is needed, and the settled ones come after those.
    for (var turn = n.counts.z + thread; turn < n.counts.z + n.counts.x; turn += PATCH_THREADS) {
        let i = select(turn, turn - n.counts.x, turn >= n.counts.x);
        let root = root_of_corner(n, i);
        if i < n.counts.z {
            patch_links[i] = i;
        }
        if (root & ROOT_SHOWS) != 0u && (i < n.counts.z || bitcast<f32>(patch_scratch[i]) != COLLAPSED) {
            let point = source_point(root >> ROOT_SHIFT, coordinates_of(n, i));
            patch_vertices[i] = PackedVertex(point.position, pack_data(root >> ROOT_SHIFT, point.data));
        }
    }
    var level = 0u;
    for (var levels_left = broadcast_first(thread, n.counts.w); levels_left > 0u; levels_left--) {
        level++;
        for (var i = n.counts.z + thread; i < n.counts.x; i += PATCH_THREADS) {
            let links = unpack_links(patch_links[i]);
            if links.level == level {
                resolve_vertex(i, links);
            }
        }
        workgroupBarrier();
    }
    let tag_mask = PATCH_TAG_MASK * run.tags;
    for (var i = thread; i < n.counts.x; i += PATCH_THREADS) {
        if patch_links[i] == i {
            vertices[n.first.x + i] = PackedVertex(patch_vertices[i].position, (patch_vertices[i].data & ~tag_mask) | (patch_tag(n) & tag_mask));
        }
    }
}

fn list_patch_triangles(thread: u32, n: Node) {
    var emitted = 0u;
    for (var i = thread; i < n.counts.y; i += PATCH_THREADS) {
        let entry = cull_triangle(n, topology[n.words.y + i], this_step.stage != FIRST_STAGE);
        patch_scratch[i] = entry;
        emitted += u32(entry != 0u);
    }
    atomicAdd(&patch_emitted, emitted);
    reserve_triangles(thread);
    for (var i = thread; i < n.counts.y; i += PATCH_THREADS) {
        let entry = patch_scratch[i];
        if (entry & (DRAW_FRONT | DRAW_BACK)) != 0u {
            let v = unpack_corners(entry) + n.first.x;
            let root = root_of_corner(n, v.x - n.first.x);
            let list = u32(entry >= SECOND_LIST);
            // Only front faces are rasterised, so a back is listed with its winding reversed.
            for (var sides = entry & (DRAW_FRONT | DRAW_BACK); sides != 0u; sides &= sides - 1u) {
                write_triangle(list, Triangle(select(v.xzy, v, (sides & DRAW_FRONT) != 0u), root >> ROOT_SHIFT, (root >> ROOT_ALPHA_SHIFT) & 3u));
            }
        }
    }
}

// A peak loses one part in this in each dispatch, so that the buffers shrink some seconds after the need has passed.
const PEAK_DECAY = 256u;

// Leaves what the next run and the CPU need to know.
fn end_run() {
    let lost = nodes_overflowed(current_round) || !topology_fits(vec2u(0u),
        vec2u(atomicLoad(&tree.rounds[current_round].vertices), atomicLoad(&tree.rounds[current_round].triangles)));
    tree.scale = round_scale;
    tree.first_scale = first_round_scale();
    tree.broken = u32(lost);
    tree.kept_nodes = select(atomicLoad(&tree.rounds[current_round].nodes), 0u, lost);
    let asked = vec4u(atomicLoad(&tree.rounds[0].nodes), atomicLoad(&tree.rounds[0].vertices), atomicLoad(&tree.rounds[0].triangles), 0u);
    tree.peaks = max(tree.peaks - tree.peaks / PEAK_DECAY, asked);
    atomicStore(&tree.patches, atomicLoad(&tree.rounds[current_round].lengths[TO_EVALUATE]));
    triangles[0] = topology_words(run.current_half, vec2u(0u));
}

// One workgroup in this many reports its patches' distances.
const SAMPLING_INTERVAL = 8u;

@compute @workgroup_size(PATCH_THREADS)
fn evaluate(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    settle_round(thread);
    var list = TO_EVALUATE;
    var pyramid = select(NO_PYRAMID, FINAL_HIZ, run.occlusion != 0u);
    if this_step.stage != FIRST_STAGE {
        // If the rounds after the first came after the first phase, and were needed, that phase is void and this stage takes all patches.
        let restarted = this_step.stage == ONLY_STAGE && current_round > 0u;
        list = select(TO_EVALUATE_IF_SEEN, TO_EVALUATE, restarted);
        pyramid = select(FIRST_PHASE_HIZ, NO_PYRAMID, restarted);
    }
    patch_queue = PatchQueue(list, list_length(thread, list, true), group.x, pyramid, TO_EVALUATE_IF_SEEN);
    var sampled = vec2u(0u);
    for (var index = next_patch(thread); index != NO_NODE; index = next_patch(thread)) {
        let n = nodes[node_slot(index)];
        evaluate_vertices(thread, n);
        list_patch_triangles(thread, n);
        sampled += vec2u(bitcast<u32>(length(n.centre) + length(n.reach)) >> 23u, 1u);
    }
    if thread == 0u && sampled.y > 0u {
        atomicAdd(&tree.emitted, atomicLoad(&patch_emitted));
        if group.x % SAMPLING_INTERVAL == 0u {
            atomicAdd(&tree.sampled_octaves, sampled.x);
            atomicAdd(&tree.samples, sampled.y);
        }
    }
    if thread == 0u && group.x == 0u {
        end_run();
    }
}
