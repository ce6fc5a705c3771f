// Keeps the budget and the buffers' bounds within one frame. If a round overflows, the next starts from the roots at a coarser scale.
#import render/patchtree/state
#import tess/broadcast
#import tess/view

// Triangles are taken to be inversely proportional to the scale, and usually fall faster. This adds to the room that leaves.
const RETRY_MARGIN = 1.08;
// The most that one retry multiplies the scale by. It does so if the nodes overflow, which leaves the other counts incomplete.
const MAX_RETRY_FACTOR = 4.0;

fn nodes_overflowed(number: u32) -> bool {
    return atomicLoad(&tree.rounds[number].nodes) > run.node_capacity;
}

// The bisections that a round has made over those that fit. Roots in view are drawn whatever the budget.
fn round_excess(number: u32) -> f32 {
    let roots = atomicLoad(&tree.rounds[number].roots) + select(0u, TERRAIN_ROOTS, TERRAIN);
    let fixed_part = vec2f(vec2u(roots, 3u * roots));
    let asked = vec2u(atomicLoad(&tree.rounds[number].triangles), atomicLoad(&tree.rounds[number].vertices));
    let room = vec2u(min(max(run.limit, roots), run.triangle_capacity), run.vertex_capacity);
    let excess = (vec2f(asked) - fixed_part) / max(vec2f(room) - fixed_part, vec2f(1.0));
    return select(0.0, max(1.0, max(excess.x, excess.y)), any(asked > room));
}

// The scale for the round after one, or 0 if that one fitted.
fn retry_scale(number: u32, scale: f32) -> f32 {
    let excess = round_excess(number);
    let out_of_nodes = nodes_overflowed(number);
    if excess == 0.0 && !out_of_nodes {
        return 0.0;
    }
    if number > 0u && number + 2u == run.rounds {
        // The last round must fit. Above this scale no patch of the round before is diced at all.
        return 2.0 * max(scale, bitcast<f32>(atomicLoad(&tree.rounds[number].top_importance)));
    }
    // A kept tree also has nodes that have gone out of view, and starting from the roots drops those.
    let from_roots = number > 0u || (run.new_terrain & run.new_meshes) != 0u;
    return scale * select(clamp(RETRY_MARGIN * excess, 1.0, MAX_RETRY_FACTOR), MAX_RETRY_FACTOR, out_of_nodes && from_roots);
}

fn first_round_scale() -> f32 {
    return max(run.scale, tree.inherited_scale);
}

var<workgroup> settled_round: atomic<u32>;
var<workgroup> settled_scale: atomic<u32>;

var<private> round_scale: f32;
// The importance above which an edge is bisected in this frame.
var<private> threshold: f32;

// Finds the last round up to the dispatch's that is needed, and its scale. All threads call this first.
fn settle_round(thread: u32) {
    if thread == 0u {
        var number = 0u;
        var scale = first_round_scale();
        for (var i = 0u; i < this_step.round_number && i == number; i++) {
            let next = retry_scale(i, scale);
            number += u32(next > 0.0);
            scale = max(scale, next);
        }
        atomicStore(&settled_round, number);
        atomicStore(&settled_scale, bitcast<u32>(scale));
    }
    workgroupBarrier();
    current_round = atomicLoad(&settled_round);
    round_scale = bitcast<f32>(atomicLoad(&settled_scale));
    threshold = round_scale * run.threshold_bias;
    tess_state.scale = threshold;
}

// Whether the round that the dispatch was recorded for is needed.
fn round_is_needed() -> bool {
    return current_round == this_step.round_number;
}

var<workgroup> shared_list_length: atomic<u32>;

// The length of one of the round's lists, or 0 unless it is wanted. All threads call this, once in a kernel.
fn list_length(thread: u32, list: u32, wanted: bool) -> u32 {
    if thread == 0u && wanted {
        atomicStore(&shared_list_length, atomicLoad(&tree.rounds[current_round].lengths[list]));
    }
    workgroupBarrier();
    return atomicLoad(&shared_list_length);
}

// Call this for a node that is not split, or whose halves are lost.
fn note_importance(importance: f32) {
    if current_round > 0u {
        atomicMax(&tree.rounds[current_round].top_importance, bitcast<u32>(importance));
    }
}
