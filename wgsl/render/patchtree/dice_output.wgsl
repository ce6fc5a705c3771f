// Moves a bisected patch from workgroup memory to the topology buffer. Copies of a vertex are joined,
// and the rest are sorted into settled, morphing and spare ones, so that neighbouring threads of `evaluate` have like work.
#import render/patchtree/dice_memory

// A vertex's number is its place in its class, with the class above it. A copy has this class, and the index of its twin.
const COPY_CLASS = 3u;

var<workgroup> output_first: array<atomic<u32>, 2>;

fn number_vertex(vertex: u32) {
    let links = unpack_links(dice_links[vertex]);
    let at = dice_coordinates[vertex];
    let twin = PATCH_CAPACITY - 1u - atomicLoad(&dice_twins[twin_slot(at, links.member)]) % PATCH_CAPACITY;
    let twin_links = unpack_links(dice_links[twin]);
    if twin != vertex && all(dice_coordinates[twin] == at) && twin_links.member == links.member && twin_links.level == links.level {
        dice_apexes[vertex] = COPY_CLASS * PATCH_CAPACITY + twin;
#if MESHES
        atomicMax(&dice_pulls[twin], atomicLoad(&dice_pulls[vertex]));
#endif
    } else {
        let group = select(select(1u, 2u, dice_links[vertex] >= IS_SPARE), 0u, links.level == 0u);
        dice_apexes[vertex] = group * PATCH_CAPACITY + atomicAdd(&dice_counts.classes[group], 1u);
        atomicMax(&dice_counts.levels, links.level);
    }
}

// `starts` has the first index of each class.
fn final_index(vertex: u32, starts: vec3u) -> u32 {
    var number = dice_apexes[vertex];
    if number / PATCH_CAPACITY == COPY_CLASS {
        number = dice_apexes[number % PATCH_CAPACITY];
    }
    return select(select(starts.x, starts.y, number >= PATCH_CAPACITY), starts.z, number >= 2u * PATCH_CAPACITY) + number % PATCH_CAPACITY;
}

fn write_patch_vertex(vertex: u32, starts: vec3u, first_word: u32) {
    var links = unpack_links(dice_links[vertex]);
    var to_greater = false;
#if MESHES
    to_greater = (atomicLoad(&dice_pulls[vertex]) & 1u) == 1u;
#endif
    let ends = select(links.ends.yx, links.ends, is_greater(dice_coordinates[links.ends.x], dice_coordinates[links.ends.y]) == to_greater);
    links.ends = vec2u(final_index(ends.x, starts), final_index(ends.y, starts));
    let word = first_word + TOPOLOGY_VERTEX_WORDS * final_index(vertex, starts);
    topology[word] = dice_coordinates[vertex].x;
    topology[word + 1u] = dice_coordinates[vertex].y;
    topology[word + 2u] = pack_links(links);
}

// Writes the topology and the node, and lists the node. A patch that does not fit is only counted. With no vertices, this does nothing.
fn write_patch(thread: u32, index: u32, vertex_count: u32, margin: f32, list: u32) {
    for (var i = thread; i < vertex_count; i += PATCH_THREADS) {
        number_vertex(i);
    }
    workgroupBarrier();
    let classes = vec3u(atomicLoad(&dice_counts.classes[0]), atomicLoad(&dice_counts.classes[1]), atomicLoad(&dice_counts.classes[2]));
    let starts = vec3u(0u, classes.x, classes.x + classes.y);
    let counts = vec2u(starts.z + classes.z, atomicLoad(&dice_counts.finished));
    if thread == 0u && vertex_count > 0u {
        let slot = node_slot(index);
        let first = vec2u(atomicAdd(&tree.rounds[current_round].vertices, counts.x), atomicAdd(&tree.rounds[current_round].triangles, counts.y));
        atomicStore(&output_first[0], first.x);
        atomicStore(&output_first[1], first.y);
        if nodes[slot].roots > 0u {
            atomicAdd(&tree.rounds[current_round].roots, nodes[slot].roots);
        }
        if topology_fits(first, counts) {
            let least_distance = bitcast<f32>(atomicLoad(&dice_counts.least_distance));
            nodes[slot].kind = DICED;
            nodes[slot].distance = least_distance;
            nodes[slot].slack = vec4f(nodes[slot].slack.xy, least_distance, margin - ROUNDING_MARGIN);
            nodes[slot].counts = vec4u(counts, classes.x, atomicLoad(&dice_counts.levels));
            nodes[slot].first = first;
            nodes[slot].words = topology_words(run.current_half, first);
            append_to_list(list, index);
        }
    }
    workgroupBarrier();
    let first = vec2u(atomicLoad(&output_first[0]), atomicLoad(&output_first[1]));
    let words = topology_words(run.current_half, first);
    let written = select(vec2u(0u), vec2u(vertex_count, counts.y), vertex_count > 0u && topology_fits(first, counts));
    for (var i = thread; i < written.x; i += PATCH_THREADS) {
        if dice_apexes[i] / PATCH_CAPACITY != COPY_CLASS {
            write_patch_vertex(i, starts, words.x);
        }
    }
    for (var i = thread; i < written.y; i += PATCH_THREADS) {
        let v = unpack_corners(dice_triangles[i]);
        topology[words.y + i] = pack_corners(vec3u(final_index(v.x, starts), final_index(v.y, starts), final_index(v.z, starts))) | (dice_triangles[i] & OFF_SURFACE);
    }
}
