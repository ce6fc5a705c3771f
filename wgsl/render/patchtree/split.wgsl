// Splits triangles until they are small enough to be patches, culling against the frustum at every level.
//
// A workgroup takes a share of the listed nodes, and works through their descendants with a stack. In the first stage, a workgroup
// that has many nodes leaves small subtrees to the second, where they are shared out over the whole GPU.
//
// The way down to the eye is some tens of steps with few nodes in each. A terrain's halves are known before it is judged,
// so threads that would be idle judge them speculatively, and a step takes several levels.
#import render/patchtree/mask
#import render/patchtree/nodes
#import render/patchtree/rounds

// A level adds at most STEP_NODES to the stack, and there are few at which it does.
const SPLIT_STACK = 2048u;
// With more than this many nodes, a workgroup leaves small subtrees to the second stage, so that its own steps are deep.
const CROWDED_NODES = 16u;
// A subtree is small if its importance with 64 segments is below this many thresholds. It then has some tens of patches.
const SMALL_SUBTREE = 2.5;

// Dicing does not cull. So where the budget binds, and in the narrow volumes of shadow casters, patches on the view's border are smaller.
const BORDER_PATCH_OCTAVES = vec2f(1.0, 3.2); // in those two cases
// A patch is on a mask's border if less than this share of it is wanted.
const BORDER_COVERAGE = 0.5;
// Under a greater limit the border is a small share of the triangles, and small patches on it would be most of the nodes and of the dicing.
const MAX_TRIMMED_LIMIT = 500000u;

var<workgroup> split_stack: array<u32, SPLIT_STACK>;
var<workgroup> split_stacked: atomic<u32>;
// For the node of each thread: its slack if it is split, and otherwise NOT_SPLIT; and the first of its halves.
var<workgroup> split_slacks: array<vec2f, SPLIT_THREADS>;
var<workgroup> split_halves: array<u32, SPLIT_THREADS>;
const NOT_SPLIT = -2.0; // below any slack

fn push_node(entry: u32, for_later: bool, importance: f32) {
    var place = SPLIT_STACK;
    if !for_later {
        place = atomicAdd(&split_stacked, 1u);
    }
    if place < SPLIT_STACK {
        split_stack[place] = entry;
    } else if this_step.stage == FIRST_STAGE {
        append_to_list(TO_SPLIT_LATER, entry);
    } else {
        atomicMax(&tree.rounds[current_round].nodes, run.node_capacity + 1u);
        note_importance(importance);
    }
}

struct Verdict {
    kind: u32, // UNJUDGED if it is culled
    slack: vec2f,
    centre: vec3f,
    reach: vec3f,
    distance: f32,
    importance: vec3f,
    side: u32,
}

fn judge_triangle(t: DomainTriangle, must_split: bool) -> Verdict {
    tess_least_distance = UNLIMITED;
    let edge = source_edge(patch_for_bounds(t));
    let around = box_around(edge.bounds);
    let centre = 0.5 * (around.low + around.high);
    let reach = 0.5 * (around.high - around.low);
    let coverage = mask_coverage(edge.bounds);
    let on_border = select(!box_in_view(centre, -reach), (coverage < BORDER_COVERAGE), run.mask_counts.x > 0u);
    let trims = ((threshold > run.threshold_bias && run.limit <= MAX_TRIMMED_LIMIT) || tess_option(EITHER_SIDE)) && on_border;
    let size = importance_after(edge, run.patch_octaves) / threshold;
    let is_large = size > 1.0 || must_split;
    let is_trimmed = trims && importance_after(edge, select(BORDER_PATCH_OCTAVES.x, BORDER_PATCH_OCTAVES.y, tess_option(EITHER_SIDE))) > threshold;

    var v = Verdict(UNDICED, vec2f(tess_least_distance, 0.0), centre, reach, tess_least_distance, edge.importance, edge.side);
    if coverage == 0.0 || !box_in_view(centre, reach) {
        v.kind = UNJUDGED;
    } else if (is_large || is_trimmed) && edge.importance.x > tess_threshold() * edge.morph_span {
        v.kind = SPLIT;
        // The border moves with every turn, so a split for its sake is not kept.
        v.slack = select(vec2f(-1.0), split_slack(edge.importance.x, edge.morph_span, threshold, size, tess_least_distance), is_large);
    }
    return v;
}

// Makes the nodes of a triangle's halves, and returns the first or NO_NODE. They are stacked unless this step has judged them.
fn add_halves(t: DomainTriangle, v: Verdict, inherited: vec2f, are_judged: bool, is_crowded: bool) -> u32 {
    let first = allocate_nodes(2u);
    if first == NO_NODE {
        note_importance(v.importance.x);
        return first;
    }
    let for_later = is_crowded && v.importance.z < SMALL_SUBTREE * threshold;
    for (var i = 0u; i < 2u; i++) { // of a fixed length, or FXC rejects the barrier that follows
        let child = half_triangle(t, v.side, i == 1u);
        // A half that is off the surface has no slack, so the next run drops it.
        nodes[node_slot(first + i)] = triangle_node(child, select(vec2f(-1.0), min(inherited, v.slack), is_on_surface(child)));
        if is_on_surface(child) && !are_judged {
            push_node(first + i, for_later, v.importance.x);
        }
    }
    return first;
}

// Takes some levels of the subtrees under the nodes at the top of the stack. A subtree's threads are in the order of a binary heap.
fn split_step(thread: u32, stacked: u32) {
    let popped = min(stacked, STEP_NODES);
    let levels = min(firstLeadingBit(SPLIT_THREADS / popped + 1u), STEP_LEVELS);
    let subtree = thread / ((1u << levels) - 1u);
    let place = thread % ((1u << levels) - 1u) + 1u;
    let depth = firstLeadingBit(place);
    let entry = split_stack[stacked - popped + min(subtree, popped - 1u)];
    if thread == 0u {
        atomicStore(&split_stacked, stacked - popped);
    }
    var index = entry & ~MUST_SPLIT;
    let top = node_slot(index);
    var t = DomainTriangle(nodes[top].at_ab.xy, nodes[top].at_ab.zw, nodes[top].at_c, nodes[top].root);
    var inherited = nodes[top].slack.xy;
    for (var below = depth; below > 0u; below--) {
        t = half_triangle(t, 0u, ((place >> (below - 1u)) & 1u) == 1u);
    }
    let own_levels = select(levels, 1u, is_mesh_root(t.root));
    var exists = subtree < popped && depth < own_levels && is_on_surface(t);
    var v = Verdict();
    if exists {
        v = judge_triangle(t, entry != index && depth == 0u);
    }
    split_slacks[thread] = select(vec2f(NOT_SPLIT), v.slack, v.kind == SPLIT);
    workgroupBarrier();

    for (var above = place / 2u; above > 0u && exists; above /= 2u) {
        inherited = min(inherited, split_slacks[thread + above - place]);
    }
    exists = exists && inherited.x > NOT_SPLIT;
    if exists && v.kind == SPLIT {
        split_halves[thread] = add_halves(t, v, inherited, depth + 1u < own_levels, this_step.stage == FIRST_STAGE && stacked > CROWDED_NODES);
    }
    storageBarrier();
    workgroupBarrier();

    if exists && depth > 0u {
        let first = split_halves[thread + place / 2u - place];
        exists = first != NO_NODE;
        index = first + (place & 1u);
    }
    if exists {
        let slot = node_slot(index);
        nodes[slot].centre = v.centre;
        nodes[slot].reach = v.reach;
        nodes[slot].distance = v.distance;
        nodes[slot].kind = v.kind;
        nodes[slot].slack = vec4f(inherited, v.slack);
    }
    if exists && v.kind == UNDICED {
        append_to_list(TO_DICE, index);
        note_importance(v.importance.x);
    }
}

// A round after the first voids whatever has been listed for drawing.
fn restart_output() {
    tree.restarted = 1u;
    atomicStore(&tree.emitted, 0u);
    for (var i = 0u; i < 2u * DEPTH_BUCKETS; i++) {
        atomicStore(&tree.listed[i % 2u], 0u);
        atomicStore(&tree.buckets[i], 0u);
    }
}

@compute @workgroup_size(SPLIT_THREADS)
fn split(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    settle_round(thread);
    // A node is split only at an edge that will stay fully morphed for a while.
    tess_state.scale = threshold * exp2(run.max_margin);
    let list = select(TO_SPLIT, TO_SPLIT_LATER, this_step.stage == SECOND_STAGE);
    let count = list_length(thread, list, round_is_needed());
    for (var i = group.x + thread * this_step.workgroups; i < count; i += SPLIT_THREADS * this_step.workgroups) {
        push_node(tree.lists[list_slot(list, i)], false, UNLIMITED);
    }
    if round_is_needed() && list == TO_SPLIT && thread == 0u {
        if current_round > 0u && group.x == 0u {
            restart_output();
        }
#if TERRAIN
        if (current_round > 0u || run.new_terrain != 0u) && group.x < TERRAIN_ROOTS {
            let index = allocate_nodes(1u);
            if index == NO_NODE {
                note_importance(UNLIMITED);
            } else {
                nodes[node_slot(index)] = triangle_node(domain_triangle(terrain_root(group.x)), vec2f(UNLIMITED));
                push_node(index, false, UNLIMITED);
            }
        }
#endif
    }
    // It ends, since every step uses up nodes or empties the stack.
    for (var stacked = stack_height(thread); stacked != 0u; stacked = stack_height(thread)) {
        split_step(thread, stacked);
    }
}

// Waits for all threads' pushes, and for the nodes that they have written.
fn stack_height(thread: u32) -> u32 {
    storageBarrier();
    workgroupBarrier();
    if thread == 0u {
        send_broadcast(min(atomicLoad(&split_stacked), SPLIT_STACK));
    }
    return receive_broadcast();
}
