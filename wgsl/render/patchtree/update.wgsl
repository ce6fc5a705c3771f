// One thread takes one node of the previous run. It drops the node if an ancestor has expired, and otherwise carries it over,
// and lists it for whatever it needs in this view. It evaluates nothing of the surface.
#import render/patchtree/nodes
#import render/patchtree/topology

// A patch is diced again without being judged, if its importances have changed by at most this many octaves beyond its margin.
const REDICE_OCTAVES = 0.3;
// But it is split if it had more vertices than this, since dicing takes twice as long if it overflows.
const SPLIT_ABOVE = 300u;

// One unit in the last place, with some to spare.
const ROUNDING = 2.4e-7;

// A workgroup reserves each thing with one global atomic: a place in each list, and then the Round's first four counts.
const UPDATE_COUNTS = NODE_LISTS + 4u;
var<workgroup> group_counts: array<atomic<u32>, UPDATE_COUNTS>;

fn reserve_for_group(which: u32) {
    let count = atomicLoad(&group_counts[which]);
    var first = 0u;
    if count != 0u {
        if which < NODE_LISTS {
            first = atomicAdd(&tree.rounds[0].lengths[which], count);
        } else if which == NODE_LISTS {
            first = atomicAdd(&tree.rounds[0].nodes, count);
        } else if which == NODE_LISTS + 1u {
            first = atomicAdd(&tree.rounds[0].vertices, count);
        } else if which == NODE_LISTS + 2u {
            first = atomicAdd(&tree.rounds[0].triangles, count);
        } else {
            first = atomicAdd(&tree.rounds[0].roots, count);
        }
    }
    atomicStore(&group_counts[which], first);
}

// The CPU hears of an overflow some frames late. Until then a run starts from the scale that fitted, so that not every frame needs two rounds.
// A much coarser scale is only a guess, and is not inherited.
const MAX_INHERITED_FACTOR = 2.0;

fn starting_scale() -> f32 {
    return select(run.scale, max(run.scale, tree.scale), run.inherits != 0u && tree.scale <= MAX_INHERITED_FACTOR * run.scale);
}

// The same operations, which are monotonic, age a node's slack and its descendants' copies of it. So they run out in the same frame.
// The product makes progress where the difference would be rounded away.
fn aged(slack: vec4f) -> vec4f {
    let used = vec2f(run.travel, run.zoom + select(abs(log2(starting_scale() / tree.scale)), 0.0, starting_scale() == tree.scale)).xyxy;
    return select(slack, min(slack - used, slack * (1.0 - ROUNDING)), used > vec4f(0.0));
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn update(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if id.x == 0u {
        tree.inherited_scale = starting_scale();
    }
    if id.x == 0u && tree.broken != 0u {
        atomicAdd(&tree.rounds[0].nodes, run.node_capacity + 1u); // so that the next round starts from the roots
    }
    var n = Node();
    var lives = id.x < tree.kept_nodes;
    if lives {
        n = nodes[(1u - run.current_half) * run.node_capacity + id.x];
    }
    n.slack = aged(n.slack);
    n.centre += run.shift;
    n.reach += ROUNDING * (abs(n.centre) + abs(run.shift) + n.reach);
    lives = lives && all(n.slack.xy >= vec2f(0.0)) && select(run.new_terrain, run.new_meshes, is_mesh_root(n.root)) == 0u;

    let in_view = box_in_view(n.centre, n.reach);
    if n.kind == DICED && !(in_view && patch_is_within(n, 0.0)) {
        n.kind = UNDICED;
    }
    let outgrown = n.kind == UNDICED && n.counts.x > SPLIT_ABOVE;
    if outgrown || (n.kind == UNDICED && !patch_is_within(n, REDICE_OCTAVES)) || (n.kind == SPLIT && any(n.slack.zw < vec2f(0.0))) {
        n.kind = UNJUDGED;
        n.counts = vec4u(0u);
    }
    let list = select(select(select(TO_SPLIT, TO_CLASSIFY, n.roots > 0u), TO_DICE, n.kind == UNDICED), TO_EVALUATE, n.kind == DICED);
    let is_listed = lives && in_view && n.kind != SPLIT;

    var index = 0u;
    var place = 0u;
    if lives {
        index = atomicAdd(&group_counts[NODE_LISTS], 1u);
    }
    if is_listed {
        place = atomicAdd(&group_counts[list], 1u);
    }
    if lives && n.kind == DICED {
        n.words = topology_words(1u - run.current_half, n.first);
        n.first = vec2u(atomicAdd(&group_counts[NODE_LISTS + 1u], n.counts.x), atomicAdd(&group_counts[NODE_LISTS + 2u], n.counts.y));
        atomicAdd(&group_counts[NODE_LISTS + 3u], n.roots);
    }
    workgroupBarrier();
    if thread < UPDATE_COUNTS {
        reserve_for_group(thread);
    }
    workgroupBarrier();
    // What fitted in the previous run fits in this one, as nothing has been added yet.
    index += atomicLoad(&group_counts[NODE_LISTS]);
    n.first += vec2u(atomicLoad(&group_counts[NODE_LISTS + 1u]), atomicLoad(&group_counts[NODE_LISTS + 2u]));
    if lives {
        nodes[node_slot(index)] = n;
    }
    if is_listed {
        tree.lists[list_slot(list, place + atomicLoad(&group_counts[list]))] = index | select(0u, MUST_SPLIT, outgrown);
    }
}
