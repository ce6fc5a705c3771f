// Moves a diced batch from workgroup memory to the frame's buffers.
#import tess/pool

// Takes room for a batch's output. Without room it gets none, and the budget calls for another round.
fn claim_room(thread: u32, batch: Batch) -> bool {
    var counts = 0u;
    if thread < batch.count {
        counts = atomicLoad(&members[thread].counts);
        counts = select(counts, 0u, counts < HIGH);
        members[thread].firsts = select(halves_of(atomicAdd(&progress.counts, counts)), vec2u(NOWHERE), counts == 0u);
    }
    workgroupBarrier();
    let all_counts = halves_of(atomicLoad(&progress.counts));
    if thread == 0u {
        atomicStore(&progress.first_vertex, atomicAdd(&tess_state.vertices, all_counts.x));
        atomicStore(&progress.first_triangle, atomicAdd(&tess_state.triangles, all_counts.y));
    }
    workgroupBarrier();
    let firsts = vec2u(atomicLoad(&progress.first_vertex), atomicLoad(&progress.first_triangle));
    let fits = all(firsts + all_counts <= vec2u(tess_view.vertex_room, tess_view.triangle_room));
    if thread < batch.count {
        let shown = fits && counts != 0u;
        let share = select(vec4u(0u), vec4u(firsts + members[thread].firsts, halves_of(counts)), shown);
        slots[batch.first + thread].share = Share(share.x, share.y, share.z, share.w);
        slots[batch.first + thread].stored.young = select(0u, atomicExchange(&members[thread].young, 0u), shown);
    }
    return fits;
}

fn local_of(number: u32) -> u32 {
    return pool_place[number] & LOCAL_MASK;
}

fn write_vertices(thread: u32, count: u32) {
    let first = atomicLoad(&progress.first_vertex);
    for (var i = thread; i < count; i += DICERS) {
        let member = member_of(i);
        let growth = unpack_local(pool[i].growth);
        let tag = select(pack_local(vec3u(local_of(growth.x), local_of(growth.y), growth.z)), members[member].tag, growth.z == FULLY_GROWN);
        if members[member].firsts.x != NOWHERE {
            write_vertex(first + members[member].firsts.x + local_of(i), members[member].root, pool_at[i], tag);
        }
    }
}

// Gathers each patch's triangles where its vertices' coordinates were, and writes them in the order of their keys.
fn write_triangles(thread: u32, count: u32) {
    workgroupBarrier();
    for (var i = thread; i < count; i += DICERS) {
        let piece = pieces[POOL - 1u - i];
        let member = member_of(piece & LOCAL_MASK);
        pool_at[members[member].firsts.y + atomicAdd(&members[member].young, 1u)] = vec2u(piece_key(piece) * HIGH + i, piece & ~SECOND_HALF);
    }
    workgroupBarrier();
    for (var i = thread; i < count; i += DICERS) {
        let own = pool_at[i];
        let v = unpack_local(own.y);
        let first = members[member_of(v.x)].firsts.y;
        let end = first + atomicLoad(&members[member_of(v.x)].young);
        var place = atomicLoad(&progress.first_triangle) + first;
        for (var other = first; other < end; other++) {
            place += u32(pool_at[other].x < own.x);
        }
        triangles[place] = pack_local(vec3u(local_of(v.x), local_of(v.y), local_of(v.z)));
    }
}

// Empties the tallies, into the frame's if they count.
fn hand_in_tallies(thread: u32, counted: bool) {
    for (var bin = thread; bin < BINS; bin += DICERS) {
        let counts = halves_of(atomicLoad(&tallied[bin]));
        atomicStore(&tallied[bin], 0u);
        if counted && counts.x != 0u { atomicAdd(&tess_state.grown[bin], counts.x); }
        if counted && counts.y != 0u { atomicAdd(&tess_state.dropped[bin], counts.y); }
    }
}
