// Moves a diced batch from workgroup memory to the buffers.
#import tess/dice_memory

// Allocates the batch's vertices and triangles with one atomic addition each, and stores each patch's OutputRange.
// It reports whether they fit. If not, the ranges are empty, and the counts make the budget ask for another round.
fn allocate_batch_output(thread: u32, batch: Batch) -> bool {
    var counts = 0u;
    if thread < batch.count {
        counts = atomicLoad(&dice_patches[thread].counts);
        counts = select(counts, 0u, counts < HIGH_HALFWORD); // a patch with no triangles needs no vertices
        dice_patches[thread].offsets = select(unpack_halfwords(atomicAdd(&dice_counters.output_counts, counts)), vec2u(NO_DICE_OUTPUT), counts == 0u);
    }
    workgroupBarrier();
    let totals = unpack_halfwords(atomicLoad(&dice_counters.output_counts));
    if thread == 0u {
        atomicStore(&dice_counters.first_vertex, atomicAdd(&tess_state.vertices, totals.x));
        atomicStore(&dice_counters.first_triangle, atomicAdd(&tess_state.triangles, totals.y));
    }
    workgroupBarrier();
    let firsts = vec2u(atomicLoad(&dice_counters.first_vertex), atomicLoad(&dice_counters.first_triangle));
    let fits = all(firsts + totals <= vec2u(tess_view.vertex_capacity, tess_view.triangle_capacity));
    if thread < batch.count {
        let has_output = fits && counts != 0u;
        let range = select(vec4u(0u), vec4u(firsts + dice_patches[thread].offsets, unpack_halfwords(counts)), has_output);
        patch_slots[batch.first + thread].output = OutputRange(range.x, range.y, range.z, range.w);
        patch_slots[batch.first + thread].stored.morphing = select(0u, atomicExchange(&dice_patches[thread].morphing, 0u), has_output);
    }
    return fits;
}

fn write_diced_vertices(thread: u32, count: u32) {
    let first = atomicLoad(&dice_counters.first_vertex);
    for (var i = thread; i < count; i += TESS_DICE_THREADS) {
        let owner = dice_patch_of(i);
        let morph = unpack_local(dice_vertices[i].morph);
        let tag = select(pack_local(vec3u(local_index_of(morph.x), local_index_of(morph.y), morph.z)), dice_patches[owner].hash, morph.z == MORPH_COMPLETE);
        if dice_patches[owner].offsets.x != NO_DICE_OUTPUT {
            write_domain_vertex(first + dice_patches[owner].offsets.x + local_index_of(i), dice_patches[owner].root, dice_coordinates[i], tag);
        }
    }
}

// Writes each patch's triangles in the order of triangle_sort_key. It overwrites dice_coordinates, so the vertices must be written first.
fn write_diced_triangles(thread: u32, count: u32) {
    workgroupBarrier();
    // Group the triangles by patch, as pairs of a unique key and three batch indices.
    for (var i = thread; i < count; i += TESS_DICE_THREADS) {
        let triangle = dice_triangles[DICE_CAPACITY - 1u - i];
        let owner = dice_patch_of(triangle & LOCAL_INDEX_MASK);
        dice_coordinates[dice_patches[owner].offsets.y + atomicAdd(&dice_patches[owner].morphing, 1u)] =
            vec2u(triangle_sort_key(triangle) * HIGH_HALFWORD + i, triangle & ~IS_SECOND_HALF);
    }
    workgroupBarrier();
    // A rank sort: a triangle's position is the number of smaller keys in its patch.
    for (var i = thread; i < count; i += TESS_DICE_THREADS) {
        let own = dice_coordinates[i];
        let v = unpack_local(own.y);
        let first = dice_patches[dice_patch_of(v.x)].offsets.y;
        let end = first + atomicLoad(&dice_patches[dice_patch_of(v.x)].morphing);
        var destination = atomicLoad(&dice_counters.first_triangle) + first;
        for (var other = first; other < end; other++) {
            destination += u32(dice_coordinates[other].x < own.x);
        }
        local_triangles[destination] = pack_local(vec3u(local_index_of(v.x), local_index_of(v.y), local_index_of(v.z)));
    }
}

// Clears the batch's histogram. If `keep` is true, its counts are added to the round's.
fn flush_dice_histogram(thread: u32, keep: bool) {
    for (var bin = thread; bin < IMPORTANCE_BINS; bin += TESS_DICE_THREADS) {
        let counts = unpack_halfwords(atomicLoad(&dice_histogram[bin]));
        atomicStore(&dice_histogram[bin], 0u);
        if keep && counts.x != 0u { atomicAdd(&tess_state.bisections[bin], counts.x); }
        if keep && counts.y != 0u { atomicAdd(&tess_state.discards[bin], counts.y); }
    }
}
