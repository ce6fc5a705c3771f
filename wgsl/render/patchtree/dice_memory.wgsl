// The bisection of one patch in workgroup memory.
//
// Triangles are not stored until they are finished. The first are the patch's roots, whose corners are the first vertices,
// and after those come the two halves of each further vertex.
#import render/patchtree/nodes
#import render/patchtree/rounds
#import render/patchtree/topology

var<workgroup> dice_coordinates: array<vec2u, PATCH_CAPACITY>;
var<workgroup> dice_links: array<u32, PATCH_CAPACITY>; // packed, and perhaps with IS_SPARE
// The corner opposite each vertex's edge. Once bisection has ended, dice_output.wgsl numbers the vertices here.
var<workgroup> dice_apexes: array<u32, PATCH_CAPACITY>;
var<workgroup> dice_triangles: array<u32, PATCH_CAPACITY>;
var<workgroup> dice_roots: array<u32, RUN_ROOTS>;

// Marks a vertex that is within the margin, and so collapses in this frame.
const IS_SPARE = 0x80000000u;

// A hash table that finds the copies of a vertex, of which each side of an edge makes one. A slot holds the first vertex
// that hashed to it, above which is the number of the attempt, so that the table needs no clearing.
const TWIN_SLOTS = 761u; // a prime
var<workgroup> dice_twins: array<atomic<u32>, TWIN_SLOTS>;
var<private> dice_attempt: u32;

#if MESHES
// A mesh's triangle can have an edge that stays bisected while one that was bisected before it collapses. The earlier vertex must then
// go to the end that the later edge does not touch. This has the importance of such an edge, above a bit for the greater end.
var<workgroup> dice_pulls: array<atomic<u32>, PATCH_CAPACITY>;
#endif

struct DiceCounts {
    vertices: atomic<u32>, // asked for, which may be more than fit
    finished: atomic<u32>,
    levels: atomic<u32>,
    least_distance: atomic<u32>, // a float's bits
    classes: array<atomic<u32>, 3>, // vertices that are settled, morphing and spare, without copies
}

var<workgroup> dice_counts: DiceCounts;

// The edge that the patch's first triangle was bisected at. Only the first thread has it.
var<private> first_edge: Edge;
var<private> first_distance: f32;

fn twin_slot(at: vec2u, member: u32) -> u32 {
    let mixed = (at.x ^ (at.x >> 15u)) * 0x85ebca6bu + (at.y ^ (at.y >> 15u)) * 0xc2b2ae35u + member * 0x9e3779b1u; // MurmurHash3's multipliers
    return ((((mixed ^ (mixed >> 16u)) * 0x85ebca6bu) >> 16u) * TWIN_SLOTS) >> 16u;
}

// An order of points that does not depend on the order in which threads have made them.
fn is_greater(a: vec2u, b: vec2u) -> bool {
    return a.x > b.x || (a.x == b.x && a.y > b.y);
}

fn store_dice_vertex(vertex: u32, at: vec2u, links: Links, flags: u32) {
    dice_coordinates[vertex] = at;
    dice_links[vertex] = pack_links(links) | flags;
    atomicMax(&dice_twins[twin_slot(at, links.member)], dice_attempt * PATCH_CAPACITY + PATCH_CAPACITY - 1u - vertex);
#if MESHES
    atomicStore(&dice_pulls[vertex], 0u);
#endif
}

// Starts with three vertices for each root, and returns the number of roots.
fn load_patch_corners(thread: u32, n: Node) -> u32 {
    dice_attempt++;
    let roots = max(n.roots, 1u);
    for (var i = thread; i < roots; i += PATCH_THREADS) {
        var t = node_triangle(n);
#if MESHES
        if n.roots > 0u {
            t = domain_triangle(mesh_root(n.root + i - TERRAIN_ROOTS));
            t.root += TERRAIN_ROOTS;
        }
#endif
        dice_roots[i] = t.root;
        let links = Links(vec2u(0u), i, 0u);
        store_dice_vertex(3u * i, t.a, links, 0u);
        store_dice_vertex(3u * i + 1u, t.b, links, 0u);
        store_dice_vertex(3u * i + 2u, t.c, links, 0u);
    }
    if thread == 0u {
        atomicStore(&dice_counts.vertices, 3u * roots);
        atomicStore(&dice_counts.finished, 0u);
        atomicStore(&dice_counts.levels, 0u);
        atomicStore(&dice_counts.least_distance, bitcast<u32>(UNLIMITED));
        atomicStore(&dice_counts.classes[0], 0u);
        atomicStore(&dice_counts.classes[1], 0u);
        atomicStore(&dice_counts.classes[2], 0u);
    }
    return roots;
}

// Lists a triangle as finished, or adds the vertex that bisects it. `widening` is 2 to the power of the margin.
fn visit_triangle(number: u32, roots: u32, widening: f32) {
    let is_second = ((number - roots) & 1u) == 1u;
    let newest = select(3u * number + 2u, 3u * roots + (number - roots) / 2u, number >= roots);
    let parent = unpack_links(dice_links[newest]);
    var corners = newest - vec3u(2u, 1u, 0u);
    if number >= roots {
        let apex = dice_apexes[newest];
        corners = select(vec3u(apex, parent.ends.x, newest), vec3u(parent.ends.y, apex, newest), is_second);
    }
    let t = DomainTriangle(dice_coordinates[corners.x], dice_coordinates[corners.y], dice_coordinates[corners.z], dice_roots[parent.member]);
    let edge = source_edge(patch_for_edges(t));
    if number == 0u {
        first_edge.side = edge.side;
        first_edge.importance = edge.importance;
        first_edge.morph_span = edge.morph_span;
        first_distance = tess_least_distance;
    }

    var vertex = PATCH_CAPACITY;
    if edge.importance.x > tess_threshold() && is_on_surface(t) {
        vertex = atomicAdd(&dice_counts.vertices, 1u);
    }
    if vertex >= PATCH_CAPACITY { // the triangle is fine enough, or memory is full
        dice_triangles[atomicAdd(&dice_counts.finished, 1u)] = pack_corners(corners) | select(OFF_SURFACE, 0u, is_on_surface(t));
        return;
    }
    let v = select(select(corners, corners.yzx, edge.side == 1u), corners.zxy, edge.side == 2u); // the edge is from v.x to v.y
    let below = max(unpack_links(dice_links[v.x]).level, unpack_links(dice_links[v.y]).level);
    let settles = below == 0u && edge.importance.x > threshold * widening * select(1.0, edge.morph_span, tess_option(MORPH));
    let level = select(min(below + 1u, MAX_LEVEL), 0u, settles);
    store_dice_vertex(vertex, edge.middle.at, Links(v.xy, parent.member, level), select(IS_SPARE, 0u, edge.importance.x > threshold));
    dice_apexes[vertex] = v.z;
#if MESHES
    if number >= roots && edge.side == 0u {
        let near_end = select(t.b, t.a, is_second);
        atomicMax(&dice_pulls[newest], (bitcast<u32>(edge.importance.x) & ~1u) | u32(is_greater(t.c, near_end)));
    }
#endif
}

// Bisects every edge whose importance comes within a margin of the threshold, and returns the number of vertices asked for.
// Once memory is full, nothing more is bisected.
fn bisect_patch(thread: u32, n: Node, margin: f32) -> u32 {
    let roots = load_patch_corners(thread, n);
    let widening = exp2(margin);
    tess_state.scale = threshold / widening;
    tess_least_distance = UNLIMITED;
    var visited = 0u;
    var known = roots;
    var asked = 0u;
    workgroupBarrier();
    for (var more = 1u; more != 0u; more = broadcast_first(thread, u32(visited < known))) {
        for (var i = visited + thread; i < known; i += PATCH_THREADS) {
            visit_triangle(i, roots, widening);
        }
        workgroupBarrier();
        asked = atomicLoad(&dice_counts.vertices);
        visited = known;
        known = roots + 2u * (min(asked, PATCH_CAPACITY) - 3u * roots);
    }
    atomicMin(&dice_counts.least_distance, bitcast<u32>(tess_least_distance));
    return asked;
}
