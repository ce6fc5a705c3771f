// A thread takes a packet. It culls its triangles, and adds the rest to the frame's list for this phase.
#import gpuscene/mesh/culling
#import render/cut/kind
#import tess/triangle_tests

// What a thread keeps of each triangle while the workgroup reserves room: a byte with these bits, below its ALPHA_ constant.
const IS_DRAWN = 1u;
const IS_REVERSED = 2u;

// Of a two-sided triangle that is nearly edge on, only the side that it seems to show is listed.
fn judge_face(d: DrawnInstance, address: u32, list: u32) -> u32 {
    let face = cluster_face(address);
    let kind = instance_at(d.record & RECORD_MASK);
    let options = material_at(material_slot(kind, face.slot).material).options;
    let c = drawn_corners(d, face.vertices);
    let sides = sides_to_draw(c[0], c[1], c[2], facing_of(options, (d.record & DRAWN_MIRRORED) != 0u));
    let faces_away = dot(cross(c[1] - c[0], c[2] - c[0]), cut.settings.toward.xyz - c[0] * cut.settings.toward.w) < 0.0;
    let alpha = alpha_kind_of(options, kind.has_uv);
    if any(sides) {
        count_triangles(list, c[0], alpha, 1u);
    }
    return select(0u, IS_DRAWN | select(0u, IS_REVERSED, sides.y && (faces_away || !sides.x)) | (alpha << 2u), any(sides));
}

@compute @workgroup_size(CUT_THREADS)
fn emit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    next_item = group.x * CUT_THREADS;
    let count = length_of(PACKETS, PACKETS);
    let list = u32(is_second_phase());
    for (var more = has_items(thread, count); more; more = has_items(thread, count)) {
        let packet = item_at(PACKETS, min(next_item + thread, count - 1u));
        let row = row_of(packet.x & INSTANCE_MASK);
        let d = load_drawn(row);
        var verdicts = 0u;
        for (var i = 0u; i < select(0u, packet.x >> INSTANCE_BITS, next_item + thread < count); i++) {
            verdicts |= judge_face(d, packet.y + i, list) << (8u * i);
        }
        reserve_triangles(thread);
        for (var face = packet.y; verdicts != 0u; face++) {
            if (verdicts & IS_DRAWN) != 0u {
                write_triangle(list, Triangle(vec3u(row, face, u32((verdicts & IS_REVERSED) != 0u)), CLUSTER_ROOT, (verdicts >> 2u) & 3u));
            }
            verdicts >>= 8u;
        }
        next_item += this_step.workgroups * CUT_THREADS;
    }
}
