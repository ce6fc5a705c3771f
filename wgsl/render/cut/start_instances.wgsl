// A thread takes a waiting instance. Unless that is hidden, it counts the triangles of its impostor and of its chain,
// and queues the roots of the trees that it may need.
#import render/cut/kind

@compute @workgroup_size(CUT_THREADS)
fn start_instances(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x * CUT_THREADS;
    let count = instance_count();
    for (var more = has_items(thread, count); more; more = has_items(thread, count)) {
        let instance = min(next_item + thread, count - 1u);
        let d = load_drawn(row_of(instance));
        let k = load_kind(d.record & RECORD_MASK);
        let waits = next_item + thread < count && (d.record & DRAWN_WAITING) != 0u;
        var starts = false;
        if waits {
            let box = box_of(k, d);
            starts = may_show_in(pyramid_of_phase(), box.centre, box.reach);
        }
        var trees = 0u;
        if starts {
            vertices[row_of(instance)].data = d.record ^ (DRAWN_WAITING | DRAWN_STARTED);
            var end = end_of_level(k, d, 0u);
            count_at_levels(end, LEVELS, 2u);
            for (var i = 0u; i < k.levels && end > cut.first_level; i++) {
                let first = end_of_level(k, d, i + 1u);
                count_at_levels(first, select(0u, end, i < k.chain), load_level(k, i).triangles);
                trees += u32(i >= k.chain);
                end = first;
            }
        }
        let index = reserve(thread, QUEUED, trees);
        for (var i = 0u; i < trees; i++) {
            if !store_item(QUEUES, index + i, vec2u(instance | (end_of_level(k, d, k.chain) << INSTANCE_BITS), load_level(k, k.chain + i).address)) {
                atomicMax(&cut.counts[OVERFLOW_LEVEL], end_of_level(k, d, k.chain + i));
            }
        }
        _ = reserve(thread, PUT_OFF, select(0u, select(load_level(k, 0u).triangles, 2u, k.impostor_faces != 0u), waits && !starts));
        next_item += this_step.workgroups * CUT_THREADS;
    }
    flush_histogram(thread);
}
