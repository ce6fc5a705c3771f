// A thread takes a started instance or a candidate. If that has a cluster in the cut, it lists the cluster's triangles in packets.
#import render/cut/kind

struct Selection {
    instance: u32,
    first_face: u32,
    triangles: u32,
}

// The quad of an octahedral impostor that faces the viewer most nearly. Package impostor describes the order.
fn impostor_quad(k: Kind, d: DrawnInstance) -> u32 {
    let toward = cut.settings.toward.xyz - (d.linear * k.centre + d.origin) * cut.settings.toward.w;
    let m = d.linear * (1.0 / max_scale_of(d.linear));
    let local = toward * mat3x3f(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1])) * select(1.0, -1.0, (d.record & DRAWN_MIRRORED) != 0u);
    let v = local / max(abs(local.x) + abs(local.y) + abs(local.z), 1e-30);
    let folded = select(v.xz, (1.0 - abs(v.zx)) * select(vec2f(1.0), vec2f(-1.0), v.xz < vec2f(0.0)), v.y < 0.0);
    let cell = min(vec2u(saturate(0.5 * folded + 0.5) * f32(IMPOSTOR_SIDE)), vec2u(IMPOSTOR_SIDE - 1u));
    return cell.y * IMPOSTOR_SIDE + cell.x;
}

fn select_of_instance(instance: u32) -> Selection {
    let d = load_drawn(row_of(instance));
    var s = Selection(instance, 0u, 0u);
    if (d.record & DRAWN_STARTED) != 0u {
        let k = load_kind(d.record & RECORD_MASK);
        var record = d.record ^ DRAWN_STARTED;
        var needed = 0u; // levels of the mesh
        for (var i = 0u; i <= k.chain && i == needed; i++) {
            needed += u32(end_of_level(k, d, i) > cut.level);
        }
        if needed == 0u {
            s = Selection(instance, k.impostor_faces + 2u * impostor_quad(k, d), 2u);
            record = (record & ~RECORD_MASK) | k.impostor_record | DRAWN_AS_IMPOSTOR;
        } else if needed <= k.chain {
            let level = load_level(k, needed - 1u);
            s = Selection(instance, level.address, level.triangles);
        }
        vertices[row_of(instance)].data = record;
    }
    return s;
}

// A candidate that the previous frame hid stays one, at any level, so that the second phase keeps to the same cut.
fn select_of_candidate(index: u32) -> Selection {
    let item = item_at(CANDIDATES, index);
    var s = Selection(item.x & INSTANCE_MASK, 0u, 0u);
    var left = vec2u(0u);
    if cut.level >= (item.y >> ADDRESS_BITS) && cut.level < (item.x >> INSTANCE_BITS) {
        let address = item.y & ((1u << ADDRESS_BITS) - 1u);
        let d = load_drawn(row_of(s.instance));
        let box = box_of_sphere(bitcast<vec4f>(pool_texel(address)), d, max_scale_of(d.linear));
        let info = pool_texel(address + 1u);
        let shows = may_show_in(pyramid_of_phase(), box.centre, box.reach);
        s.first_face = 2u * pool_texel(info.x + 1u).w + info.w;
        s.triangles = select(0u, info.z & NODE_SIZE_MASK, shows);
        left = select(vec2u(s.instance | (LEVELS << INSTANCE_BITS), address), left, shows);
    }
    _ = store_item(CANDIDATES, index, left);
    return s;
}

@compute @workgroup_size(CUT_THREADS)
fn select_clusters(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x * CUT_THREADS;
    let instances = instance_count();
    let count = instances + length_of(CANDIDATES, CANDIDATES);
    for (var more = has_items(thread, count); more; more = has_items(thread, count)) {
        let i = next_item + thread;
        var s = Selection();
        if i < instances {
            s = select_of_instance(i);
        } else if i < count {
            s = select_of_candidate(i - instances);
        }
        let fits = reserve(thread, LISTED_TRIANGLES, s.triangles) + s.triangles <= cut.settings.triangle_capacity;
        let packets = select(0u, (s.triangles + PACKET_TRIANGLES - 1u) / PACKET_TRIANGLES, fits);
        _ = reserve(thread, CLUSTERS_DRAWN, u32(packets > 0u));
        let first = reserve(thread, PACKETS, packets);
        for (var p = 0u; p < packets; p++) {
            let before = p * PACKET_TRIANGLES;
            _ = store_item(PACKETS, first + p, vec2u(s.instance | (min(s.triangles - before, PACKET_TRIANGLES) << INSTANCE_BITS), s.first_face + before));
        }
        next_item += this_step.workgroups * CUT_THREADS;
    }
}
