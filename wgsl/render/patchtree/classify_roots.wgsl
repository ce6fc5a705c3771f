// A workgroup takes a run of meshes' roots, and a thread one root. It divides the run into shorter ones that are small enough
// to be patches, and single roots that must be split. The runs are new ones of RUN_ROOTS roots, and those of kept nodes.
#import render/patchtree/mask
#import render/patchtree/nodes
#import render/patchtree/rounds

// A patch of roots aims to have at most this many vertices before shared ones are joined.
const RUN_TARGET_VERTICES = 320.0;
// A run that has been divided is judged again after the eye has travelled this share of its distance, or zoomed by so many octaves.
const RUN_SLACK = vec2f(0.5, 0.5);

// Of an aligned group of roots.
struct RootSummary {
    low: vec3f, // of their bounding box
    vertices: f32, // an estimate
    high: vec3f,
    least_distance: f32,
    travel: f32, // after which it is worth judging them again
}

// A binary tree. Element 1 is the whole run, and the children of element i are 2i and 2i + 1.
var<workgroup> summaries: array<RootSummary, 128>;

fn summarise_root(p: Patch) -> RootSummary {
    tess_least_distance = UNLIMITED;
    let edge = source_edge(p);
    let around = box_around(edge.bounds);
    let size = importance_after(edge, run.patch_octaves) / threshold;
    // The factor at which the importance falls to the threshold, if it falls at a steady rate. A triangle has about its square in bisections.
    let logs = log2(max(edge.importance.xy / threshold, vec2f(1e-20)));
    let factor = exp2(min(3.0 * logs.x / max(logs.x - logs.y, 1e-3), run.patch_octaves));
    let vertices = select(3.0 + select(0.0, 2.0 * factor * factor, logs.x > 0.0), UNLIMITED, size > 1.0);
    note_importance(select(edge.importance.x, 0.0, size > 1.0));
    return RootSummary(around.low, vertices, around.high, tess_least_distance, tess_least_distance * max(RUN_SLACK.x, min(size, 1e9)));
}

fn join_summaries(a: RootSummary, b: RootSummary) -> RootSummary {
    return RootSummary(min(a.low, b.low), a.vertices + b.vertices, max(a.high, b.high), min(a.least_distance, b.least_distance), max(a.travel, b.travel));
}

fn summary_in_view(s: RootSummary) -> bool {
    return box_in_view(0.5 * (s.low + s.high), 0.5 * (s.high - s.low));
}

// The level in `summaries`, counted from the single roots, of the longest group around a root that can be one node.
fn longest_group(member: u32, count: u32, must_split: bool) -> u32 {
    // Under a small budget patches are smaller, so that less of them is out of view.
    let most_vertices = min(RUN_TARGET_VERTICES, 4.0 * exp2(2.0 * run.patch_octaves));
    var longest = 0u;
    for (var level = 1u; level <= firstLeadingBit(RUN_ROOTS); level++) {
        let s = summaries[(RUN_ROOTS + member) >> level];
        let fits = s.vertices <= most_vertices && !(must_split && (1u << level) >= count);
        longest = select(longest, level, fits || !summary_in_view(s));
    }
    return longest;
}

// `whole` is the run's node, which has an index unless it is new.
fn classify_run(thread: u32, whole: Node, whole_index: u32, must_split: bool) {
    var p = Patch();
    var own = RootSummary(vec3f(UNLIMITED), 0.0, vec3f(-UNLIMITED), UNLIMITED, 0.0);
    if thread < whole.roots {
        p = source_root(whole.root + thread);
        own = summarise_root(p);
    }
    summaries[RUN_ROOTS + thread] = own;
    workgroupBarrier();
    for (var width = RUN_ROOTS / 2u; width > 0u; width /= 2u) {
        if thread < width {
            summaries[width + thread] = join_summaries(summaries[2u * (width + thread)], summaries[2u * (width + thread) + 1u]);
        }
        workgroupBarrier();
    }

    let level = longest_group(thread, whole.roots, must_split);
    if thread < whole.roots && (thread & ((1u << level) - 1u)) == 0u {
        let s = summaries[(RUN_ROOTS + thread) >> level];
        let count = min(1u << level, whole.roots - thread);
        var inherited = whole.slack.xy;
        var index = whole_index;
        if count < whole.roots {
            let slack = vec2f(summaries[1].travel, RUN_SLACK.y);
            if thread == 0u {
                var divided = whole;
                divided.kind = SPLIT;
                divided.slack = vec4f(inherited, slack);
                divided.centre = 0.5 * (summaries[1].low + summaries[1].high);
                divided.reach = 0.5 * (summaries[1].high - summaries[1].low);
                if index == NO_NODE { index = allocate_nodes(1u); }
                if index != NO_NODE { nodes[node_slot(index)] = divided; }
            }
            inherited = min(inherited, slack);
            index = NO_NODE;
        }
        if index == NO_NODE { index = allocate_nodes(1u); }

        var n = triangle_node(domain_triangle(p), inherited);
        let middle = 0.5 * (s.low + s.high);
        let in_view = summary_in_view(s) && mask_coverage(Bounds(middle, middle, middle, s.high - middle)) > 0.0;
        let is_large = in_view && (s.vertices >= UNLIMITED || (must_split && whole.roots == 1u));
        if !is_large {
            n.root = whole.root + thread;
            n.roots = count;
            n.kind = select(UNJUDGED, UNDICED, in_view);
        }
        n.centre = middle;
        n.reach = 0.5 * (s.high - s.low);
        n.distance = s.least_distance;
        n.slack.z = s.least_distance;
        if index == NO_NODE {
            note_importance(UNLIMITED);
        } else {
            nodes[node_slot(index)] = n;
            if in_view { append_to_list(select(TO_DICE, TO_SPLIT, is_large), index); }
        }
    }
    storageBarrier();
    workgroupBarrier();
}

@compute @workgroup_size(RUN_ROOTS)
fn classify_roots(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    settle_round(thread);
    let listed = list_length(thread, TO_CLASSIFY, round_is_needed());
    let are_new = round_is_needed() && (current_round > 0u || run.new_meshes != 0u);
    let count = listed + select(0u, (tess_view.roots - TERRAIN_ROOTS + RUN_ROOTS - 1u) / RUN_ROOTS, are_new);
    var item = group.x;
    for (var more = broadcast_first(thread, u32(item < count)); more != 0u; more = broadcast_first(thread, u32(item < count))) {
        var whole = Node();
        var index = NO_NODE;
        var must_split = false;
        if item < listed {
            let entry = tree.lists[list_slot(TO_CLASSIFY, item)];
            index = entry & ~MUST_SPLIT;
            must_split = entry >= MUST_SPLIT;
            whole = nodes[node_slot(index)];
        } else {
            whole.root = TERRAIN_ROOTS + (item - listed) * RUN_ROOTS;
            whole.roots = min(RUN_ROOTS, tess_view.roots - whole.root);
            whole.slack = vec4f(UNLIMITED);
        }
        storageBarrier(); // the node may be overwritten
        classify_run(thread, whole, index, must_split);
        item += this_step.workgroups;
    }
}
