// Dice: a workgroup bisects a batch of patches until no edge asks for more.
//
// Its threads share one stack of pieces, so a large patch holds none of them up. The output needs a place in
// the buffers, which takes a count, so it stays in workgroup memory until then. A batch that does not fit is done in parts.
#import tess/agree
#import tess/bisect
#import tess/emit

fn growth_of(edge: Edge, ends: vec2u) -> vec3u {
    var share = saturate((edge.importance.x / tess_threshold() - 1.0) / (edge.morph_span - 1.0));
    if edge.origin == FROM_NOWHERE || !tess_option(MORPH) {
        share = 1.0;
    }
    return vec3u(select(ends.x, ends.y, edge.origin == FROM_END), select(ends.y, ends.x, edge.origin == FROM_START), u32(share * f32(FULLY_GROWN)));
}

fn push_piece(piece: u32) {
    pieces[atomicAdd(&progress.stacked, 1u)] = piece;
}

fn visit(piece: u32) {
    let corners = unpack_local(piece & ~SECOND_HALF);
    let member = member_of(corners.x);
    let p = Patch(corner_in_pool(corners.x), corner_in_pool(corners.y), corner_in_pool(corners.z), members[member].root);
    let edge = source_edge(p);
    var number = POOL;
    if edge.importance.x > tess_threshold() {
        if !in_frustum(edge.bounds) {
            atomicAdd(&tallied[bin_of(edge.importance.x)], HIGH);
            return;
        }
        number = atomicAdd(&progress.born, 1u);
    }
    if number >= POOL {
        atomicAdd(&members[member].counts, HIGH);
        pieces[POOL - 1u - atomicAdd(&progress.finished, 1u)] = piece;
        return;
    }
    let v = select(select(corners, corners.yzx, edge.side == 1u), corners.zxy, edge.side == 2u);
    let local = atomicAdd(&members[member].counts, 1u) % HIGH;
    let growth = growth_of(edge, v.xy);
    note_vertex(number, edge.middle, member, local, growth);
    pool_place[number] |= piece_key(piece) * HIGH;
    if growth.z != FULLY_GROWN {
        atomicOr(&members[member].young, young_bit(local));
    }
    let halves = bisect(p, edge);
    let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
    atomicAdd(&tallied[bin_of(edge.importance.x)], select(1u + HIGH, 1u, all(keeps)));
    if keeps.x { push_piece(pack_local(vec3u(v.z, v.x, number))); }
    if keeps.y { push_piece(pack_local(vec3u(v.y, v.z, number)) | SECOND_HALF); }
}

fn admit(thread: u32, batch: Batch) {
    if thread < batch.count {
        let p = load_patch(batch.first + thread);
        let in_place = vec3u(0u, 0u, FULLY_GROWN);
        note_vertex(3u * thread, p.a, thread, 0u, in_place);
        note_vertex(3u * thread + 1u, p.b, thread, 1u, in_place);
        note_vertex(3u * thread + 2u, p.c, thread, 2u, in_place);
        pieces[thread] = pack_local(3u * thread + vec3u(0u, 1u, 2u));
        members[thread].root = p.root;
        members[thread].tag = tag_of(p);
        atomicStore(&members[thread].counts, 3u);
        atomicStore(&members[thread].young, 0u);
    }
    if thread == 0u {
        atomicStore(&progress.born, 3u * batch.count);
        atomicStore(&progress.finished, 0u);
        atomicStore(&progress.counts, 0u);
    }
}

const OVERFLOWED = 0xffffffffu;

// Reports whether the batch fitted. One patch always does: it is cut no further once the pool is full.
fn bisect_batch(thread: u32, count: u32) -> bool {
    var stacked = count;
    for (var step = 0u; step < 2u * POOL && stacked != 0u && stacked != OVERFLOWED; step++) {
        workgroupBarrier();
        let taken = min(stacked, DICERS);
        let piece = pieces[stacked - taken + min(thread, taken - 1u)];
        if thread == 0u {
            atomicStore(&progress.stacked, stacked - taken);
        }
        workgroupBarrier();
        for (var i = 0u; i < u32(thread < taken); i++) {
            visit(piece);
        }
        workgroupBarrier();
        if thread == 0u {
            offer(select(atomicLoad(&progress.stacked), OVERFLOWED, count > 1u && atomicLoad(&progress.born) > POOL));
        }
        stacked = take_offer();
    }
    return stacked == 0u;
}

@compute @workgroup_size(DICERS)
fn dice(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let whole = batch_at(group.x, patch_count());
    var left = agree(thread, whole.count);
    var count = left;
    for (var tries = 0u; tries < 2u * MOST_IN_BATCH && left > 0u; tries++) {
        count = min(count, left);
        let batch = Batch(whole.first + whole.count - left, count);
        admit(thread, batch);
        let fitted = bisect_batch(thread, count);
        hand_in_tallies(thread, fitted);
        if fitted {
            let has_room = claim_room(thread, batch);
            write_vertices(thread, select(0u, min(atomicLoad(&progress.born), POOL), has_room));
            write_triangles(thread, select(0u, atomicLoad(&progress.finished), has_room));
            left -= count;
        } else {
            count = (count + 1u) / 2u;
        }
        workgroupBarrier();
    }
}
