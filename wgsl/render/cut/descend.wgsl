// A thread takes a queued node of an instance: a branch of a level's tree, a group, or a cluster. If any level of detail needs it,
// the children of the first two are queued for the next depth. A cluster becomes a candidate, with the levels at which it is in the cut.
#import gpuscene/cluster/objects
#import render/cut/kind

// Whether the CPU has ordered a group of an instance refined, since the tessellator has some of the triangles under it.
fn is_forced(d: DrawnInstance, info: vec4u) -> bool {
    var word = 0u;
    let group = info.z >> NODE_INDEX_SHIFT;
    if (d.record & DRAWN_IN_PART) != 0u {
        word = table_word(object_table[cut.settings.objects_row + OBJECT_ROWS * d.identity + 4u].y, group / 32u);
    }
    return ((word >> (group % 32u)) & 1u) != 0u;
}

// The level of detail from which a branch or a group is not refined. `top` is that of the groups that the instance's chain is made from.
fn end_of_node(address: u32, d: DrawnInstance, scale: f32, top: u32) -> u32 {
    let sphere = bitcast<vec4f>(pool_texel(address));
    let info = pool_texel(address + 1u);
    let distance = distance(d.linear * sphere.xyz + d.origin, tess_view.detail_eye) - sphere.w * scale;
    // It is taken to be no nearer than its instance, by whose distance its level was queued.
    let own = min(level_of(bitcast<f32>(info.x) + min(steps_of(scale / allowed_error(distance)), d.detail)), top);
    let is_group = (info.z & NODE_IS_GROUP) != 0u;
    let end = select(select(own, top, (info.z & NODE_IS_TOP) != 0u), 0u, is_group && info.w == 0u);
    return select(end, LEVELS, select((d.record & DRAWN_IN_PART) != 0u, is_forced(d, info), is_group));
}

@compute @workgroup_size(CUT_THREADS)
fn descend(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x * CUT_THREADS;
    let depth = this_step.round_number;
    let count = length_of(QUEUES, QUEUED + depth);
    for (var more = has_items(thread, count); more; more = has_items(thread, count)) {
        let item = item_at(QUEUES + depth % 2u, min(next_item + thread, count - 1u));
        let d = load_drawn(row_of(item.x & INSTANCE_MASK));
        let scale = max_scale_of(d.linear);
        let info = pool_texel(item.y + 1u);
        let is_cluster = (info.z & NODE_IS_CLUSTER) != 0u;
        let box = box_of_sphere(bitcast<vec4f>(pool_texel(item.y)), d, scale);

        // A cluster is judged by its group and by its source. A group is judged as both, so one copy of the code must do it.
        let nodes = select(vec2u(item.y, 0u), info.xy, is_cluster);
        var levels = vec2u(0u); // the end, and the first
        for (var i = 0u; i < min(1u + u32(nodes.y != 0u), tess_view.triangle_sides); i++) {
            levels = select(levels, vec2u(end_of_node(select(nodes.x, nodes.y, i == 1u), d, scale, item.x >> INSTANCE_BITS)), vec2u(0u, 1u) == vec2u(i));
        }
        let is_tessellated = (info.z & NODE_IS_FINEST) != 0u && levels.x == LEVELS;
        var wanted = next_item + thread < count && levels.x > max(levels.y, cut.first_level) && !is_tessellated;
        if wanted {
            wanted = box_is_wanted(box.centre, box.reach);
        }

        let size = info.z & NODE_SIZE_MASK;
        let children = select(0u, size, wanted && !is_cluster);
        let first = reserve(thread, QUEUED + depth + 1u, children);
        var fits = true;
        for (var i = 0u; i < children; i++) {
            fits = store_item(QUEUES + (depth + 1u) % 2u, first + i, vec2u(item.x, info.y + 2u * i));
        }
        let index = reserve(thread, CANDIDATES, u32(wanted && is_cluster));
        if wanted && is_cluster {
            fits = store_item(CANDIDATES, index, vec2u((item.x & INSTANCE_MASK) | (levels.x << INSTANCE_BITS), item.y | (levels.y << ADDRESS_BITS)));
            count_at_levels(levels.y, levels.x, size);
        }
        if !fits {
            atomicMax(&cut.counts[OVERFLOW_LEVEL], levels.x);
        }
        next_item += this_step.workgroups * CUT_THREADS;
    }
    flush_histogram(thread);
}
