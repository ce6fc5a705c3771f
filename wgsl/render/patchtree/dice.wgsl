// A workgroup dices one patch at a time. It bisects every edge that the next frames may need, and leaves the result in the topology buffer.
//
// A patch that overflows workgroup memory is halved. In the first stage, patches that the previous frame hid are put off,
// and the second takes those of them that the first phase of drawing does not hide.
#import render/patchtree/dice_output
#import render/patchtree/patch_queue

// A wider margin lasts longer, but gives every frame more spare vertices. The least total cost is near this many octaves,
// times the square root of the share of its distance that the eye travels in a frame.
const MARGIN_PER_ROOT_SPEED = 1.7;
const MIN_KEPT_MARGIN = 0.05;
// Margins vary by up to this share either way, so that patches do not all expire in one frame.
const MARGIN_SPREAD = 0.25;

fn choose_margin(n: Node) -> f32 {
    let pace = run.speed / n.distance;
    let widest = run.max_margin / (1.0 + MARGIN_SPREAD);
    let spread = f32((bitcast<u32>(n.distance) * 0x9e3779b1u) >> 16u) / 32768.0 - 1.0;
    let margin = min(max(MARGIN_PER_ROOT_SPEED * sqrt(pace), MIN_KEPT_MARGIN), widest) * (1.0 + MARGIN_SPREAD * spread);
    // Travel changes an importance by pace / ln 2 octaves. A margin that cannot last for two frames is not worth having.
    return select(max(margin, MIN_MARGIN), MIN_MARGIN, 2.0 * 1.45 * pace > margin);
}

// The halves of patches that have overflowed. Only the first thread uses this stack.
const MAX_PENDING = 40u;
var<workgroup> pending: array<u32, MAX_PENDING>;
var<private> pending_count: u32;

// Set in an entry for a patch that could not be halved, and is tried again with the least margin.
const WITHOUT_MARGIN = 0x40000000u;

// Replaces a patch by its halves, and reports whether it can be. They take its bounds.
fn halve_patch(index: u32, n: Node) -> bool {
    let is_run = n.roots > 1u;
    let is_morphed = first_edge.importance.x > threshold * first_edge.morph_span * exp2(MIN_MARGIN);
    if !(is_run || is_morphed) || pending_count + 2u > MAX_PENDING {
        return false;
    }
    let slack = select(split_slack(first_edge.importance.x, first_edge.morph_span, threshold, 1.0, first_distance),
        vec2f(0.5 * n.distance, 0.5), is_run);
    nodes[node_slot(index)].kind = SPLIT;
    nodes[node_slot(index)].slack = vec4f(n.slack.xy, slack);
    let whole = DomainTriangle(dice_coordinates[0], dice_coordinates[1], dice_coordinates[2], dice_roots[0]);
    let first = allocate_nodes(2u);
    for (var i = 0u; i < select(2u, 0u, first == NO_NODE); i++) {
        let t = half_triangle(whole, first_edge.side, i == 1u);
        let is_kept = is_run || is_on_surface(t);
        var child = triangle_node(t, select(vec2f(-1.0), min(n.slack.xy, slack), is_kept));
        if is_run {
            child.root = n.root + i * (n.roots / 2u);
            child.roots = (n.roots + i) / 2u;
        }
        child.centre = n.centre;
        child.reach = n.reach;
        child.distance = n.distance;
        nodes[node_slot(first + i)] = child;
        if is_kept {
            pending[pending_count] = first + i;
            pending_count++;
        }
    }
    return true;
}

// Queues the halves of a patch that has overflowed, or else the patch with less margin. It reports false if it can do neither. That takes
// importances that are not nested: otherwise a patch whose first edge is still morphing has far fewer vertices than fit.
fn try_again(index: u32, n: Node, margin: f32) -> bool {
    if halve_patch(index, n) {
        return true;
    }
    if margin == MIN_MARGIN || pending_count == MAX_PENDING {
        return false;
    }
    pending[pending_count] = index | WITHOUT_MARGIN;
    pending_count++;
    return true;
}

var<workgroup> patch_is_final: atomic<u32>;

// Dices a patch, and returns an entry that must be diced next, or NO_NODE.
fn dice_patch(thread: u32, entry: u32) -> u32 {
    let index = entry & ~WITHOUT_MARGIN;
    let n = nodes[node_slot(index)];
    let margin = select(choose_margin(n), MIN_MARGIN, entry != index);
    let asked = bisect_patch(thread, n, margin);
    storageBarrier(); // the node is about to be overwritten
    if thread == 0u {
        var is_final = true;
        if asked > PATCH_CAPACITY {
            is_final = !try_again(index, n, margin);
        }
        atomicStore(&patch_is_final, u32(is_final));
    }
    workgroupBarrier();
    let list = select(TO_EVALUATE, TO_EVALUATE_IF_SEEN, this_step.stage == SECOND_STAGE);
    write_patch(thread, index, min(asked, PATCH_CAPACITY) * atomicLoad(&patch_is_final), margin, list);
    var next = NO_NODE;
    if thread == 0u && pending_count > 0u {
        pending_count--;
        next = pending[pending_count];
    }
    storageBarrier();
    return broadcast_first(thread, next);
}

fn take_patch(thread: u32, index: u32) {}

@compute @workgroup_size(PATCH_THREADS)
fn dice(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    settle_round(thread);
    let list = select(TO_DICE, TO_DICE_IF_SEEN, this_step.stage == SECOND_STAGE);
    let pyramid = select(select(NO_PYRAMID, FINAL_HIZ, this_step.stage == FIRST_STAGE), FIRST_PHASE_HIZ, this_step.stage == SECOND_STAGE);
    // A round that has run out of nodes is lost, unless it is the last.
    var wanted = round_is_needed();
    if thread == 0u && wanted && (run.rounds == 1u || current_round + 1u < run.rounds) {
        wanted = !nodes_overflowed(current_round);
    }
    patch_queue = PatchQueue(list, list_length(thread, list, wanted), group.x, pyramid, TO_DICE_IF_SEEN);
    for (var index = next_patch(thread); index != NO_NODE; index = next_patch(thread)) {
        var entry = index;
        while entry != NO_NODE {
            entry = dice_patch(thread, entry);
        }
    }
}
