// Dices patches into the final triangles: a workgroup bisects a batch until no edge's importance is above the threshold.
//
// Its threads share one stack of triangles, so a large patch does not leave the other threads idle. The output can be
// allocated only once it is counted, so it stays in workgroup memory until then. A batch that overflows that is halved and tried again.
#import tess/bisect
#import tess/broadcast
#import tess/dice_output
#import tess/histogram

// The unpacked morph word of the vertex that bisects an edge, given the batch indices of the edge's ends.
fn morph_for_edge(edge: Edge, ends: vec2u) -> vec3u {
    var progress = saturate((edge.importance.x / tess_threshold() - 1.0) / (edge.morph_span - 1.0));
    if edge.origin == FROM_NOWHERE || !tess_option(MORPH) {
        progress = 1.0;
    }
    return vec3u(select(ends.x, ends.y, edge.origin == FROM_END), select(ends.y, ends.x, edge.origin == FROM_START), u32(progress * f32(MORPH_COMPLETE)));
}

fn push_dice_triangle(triangle: u32) {
    dice_triangles[atomicAdd(&dice_counters.stacked, 1u)] = triangle;
}

// Culls a triangle, lists it as finished, or bisects it and pushes its halves.
fn visit_dice_triangle(triangle: u32) {
    let corners = unpack_local(triangle & ~IS_SECOND_HALF);
    let owner = dice_patch_of(corners.x);
    let p = Patch(load_dice_corner(corners.x), load_dice_corner(corners.y), load_dice_corner(corners.z), dice_patches[owner].root);
    let edge = source_edge(p);
    var new_vertex = DICE_CAPACITY;
    if edge.importance.x > tess_threshold() {
        if !in_frustum(edge.bounds) {
            atomicAdd(&dice_histogram[importance_bin(edge.importance.x)], HIGH_HALFWORD);
            return;
        }
        new_vertex = atomicAdd(&dice_counters.vertices, 1u);
    }
    if new_vertex >= DICE_CAPACITY { // the triangle is fine enough, or memory is full
        atomicAdd(&dice_patches[owner].counts, HIGH_HALFWORD);
        dice_triangles[DICE_CAPACITY - 1u - atomicAdd(&dice_counters.finished, 1u)] = triangle;
        return;
    }
    let v = select(select(corners, corners.yzx, edge.side == 1u), corners.zxy, edge.side == 2u); // the edge is from v.x to v.y
    let local = atomicAdd(&dice_patches[owner].counts, 1u) % HIGH_HALFWORD;
    let morph = morph_for_edge(edge, v.xy);
    store_dice_vertex(new_vertex, edge.middle, owner, local, morph);
    dice_vertex_ids[new_vertex] |= triangle_sort_key(triangle) * HIGH_HALFWORD;
    if morph.z != MORPH_COMPLETE {
        atomicOr(&dice_patches[owner].morphing, morphing_bit(local));
    }
    let halves = bisect(p, edge);
    let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
    atomicAdd(&dice_histogram[importance_bin(edge.importance.x)], select(1u + HIGH_HALFWORD, 1u, all(keeps)));
    if keeps.x { push_dice_triangle(pack_local(vec3u(v.z, v.x, new_vertex))); }
    if keeps.y { push_dice_triangle(pack_local(vec3u(v.y, v.z, new_vertex)) | IS_SECOND_HALF); }
}

// Starts workgroup memory with three vertices and one stacked triangle for each patch of a batch.
fn load_dice_batch(thread: u32, batch: Batch) {
    if thread < batch.count {
        let p = load_patch(batch.first + thread);
        let no_morph = vec3u(0u, 0u, MORPH_COMPLETE);
        store_dice_vertex(3u * thread, p.a, thread, 0u, no_morph);
        store_dice_vertex(3u * thread + 1u, p.b, thread, 1u, no_morph);
        store_dice_vertex(3u * thread + 2u, p.c, thread, 2u, no_morph);
        dice_triangles[thread] = pack_local(3u * thread + vec3u(0u, 1u, 2u));
        dice_patches[thread].root = p.root;
        dice_patches[thread].hash = patch_hash(p);
        atomicStore(&dice_patches[thread].counts, 3u);
        atomicStore(&dice_patches[thread].morphing, 0u);
    }
    if thread == 0u {
        atomicStore(&dice_counters.vertices, 3u * batch.count);
        atomicStore(&dice_counters.finished, 0u);
        atomicStore(&dice_counters.output_counts, 0u);
    }
}

const DICE_OVERFLOWED = 0xffffffffu;

// Visits triangles until the stack is empty, and reports whether the batch of `count` patches fitted in workgroup memory.
// A single patch always fits, because it is bisected no further once memory is full.
fn bisect_batch(thread: u32, count: u32) -> bool {
    var stacked = count;
    // Each step visits at least one triangle, and each new vertex makes at most two.
    for (var step = 0u; step < 2u * DICE_CAPACITY && stacked != 0u && stacked != DICE_OVERFLOWED; step++) {
        workgroupBarrier();
        let popped = min(stacked, TESS_DICE_THREADS);
        let triangle = dice_triangles[stacked - popped + min(thread, popped - 1u)];
        if thread == 0u {
            atomicStore(&dice_counters.stacked, stacked - popped);
        }
        workgroupBarrier();
        if thread < popped {
            visit_dice_triangle(triangle);
        }
        workgroupBarrier();
        if thread == 0u {
            send_broadcast(select(atomicLoad(&dice_counters.stacked), DICE_OVERFLOWED, count > 1u && atomicLoad(&dice_counters.vertices) > DICE_CAPACITY));
        }
        stacked = receive_broadcast();
    }
    return stacked == 0u;
}

@compute @workgroup_size(TESS_DICE_THREADS)
fn dice(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let whole = batch_at(group.x, patch_count());
    var patches_left = broadcast_first(thread, whole.count);
    var count = patches_left;
    // Each try either finishes at least one patch or halves `count`.
    for (var tries = 0u; tries < 2u * MAX_PATCHES_PER_BATCH && patches_left > 0u; tries++) {
        count = min(count, patches_left);
        let batch = Batch(whole.first + whole.count - patches_left, count);
        load_dice_batch(thread, batch);
        let fitted = bisect_batch(thread, count);
        flush_dice_histogram(thread, fitted);
        if fitted {
            let allocated = allocate_batch_output(thread, batch);
            write_diced_vertices(thread, select(0u, min(atomicLoad(&dice_counters.vertices), DICE_CAPACITY), allocated));
            write_diced_triangles(thread, select(0u, atomicLoad(&dice_counters.finished), allocated));
            patches_left -= count;
        } else {
            count = (count + 1u) / 2u;
        }
        workgroupBarrier();
    }
}
