// Hands a workgroup its share of a list of patches, one at a time, and passes over those that a Hi-Z pyramid hides.
// The kernel defines take_patch(thread, index), which is called for all of them.
#import render/patchtree/nodes
#import render/patchtree/occlusion
#import render/patchtree/rounds

const NO_PYRAMID = 2u;

struct PatchQueue {
    list: u32,
    count: u32,
    next: u32,
    pyramid: u32,     // to test against
    hidden_list: u32, // that takes the patches which the previous frame's pyramid hides
}

var<private> patch_queue: PatchQueue;
var<workgroup> patch_shows: atomic<u32>;

const HIDDEN_PATCH = 0xfffffffeu;

// Returns the index of a node, or NO_NODE at the end. All threads call this.
fn next_patch(thread: u32) -> u32 {
    var found = HIDDEN_PATCH;
    for (; found == HIDDEN_PATCH; found = receive_broadcast()) {
        var index = NO_NODE;
        if patch_queue.next < patch_queue.count {
            index = tree.lists[list_slot(patch_queue.list, patch_queue.next)];
            take_patch(thread, index);
            var shows = true;
            if patch_queue.pyramid != NO_PYRAMID {
                shows = box_may_show(nodes[node_slot(index)].centre, nodes[node_slot(index)].reach, patch_queue.pyramid, thread, PATCH_THREADS);
            }
            if shows {
                atomicStore(&patch_shows, 1u);
            }
        }
        patch_queue.next += this_step.workgroups;
        workgroupBarrier();
        if thread == 0u {
            let is_hidden = atomicExchange(&patch_shows, 0u) == 0u && index != NO_NODE;
            if is_hidden && patch_queue.pyramid == FINAL_HIZ {
                append_to_list(patch_queue.hidden_list, index);
            }
            if is_hidden && patch_queue.list == TO_EVALUATE_IF_SEEN && run.drops_hidden != 0u {
                nodes[node_slot(index)].kind = UNDICED;
            }
            send_broadcast(select(index, HIDDEN_PATCH, is_hidden));
        }
    }
    return found;
}
