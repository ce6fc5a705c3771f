// Place and morph: give the emitted vertices their positions.
//
// A vertex on an edge exists once for each side. This is the one place that computes positions,
// from exact coordinates, so the copies are bit-identical.
#import tess/store

@compute @workgroup_size(64)
fn place(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= min(atomicLoad(&tess_state.vertices), tess_view.vertex_room) {
        return;
    }
    let v = vertices[id.x];
    let point = source_point(v.root, unplaced_at(id.x));
    vertices[id.x] = Vertex(point.position, v.root, point.data, v.tag);
}

// Mixes a patch's coordinates, with the multipliers of a 32-bit integer finaliser.
fn patch_hash(s: StoredPatch) -> u32 {
    let sum = s.at_ab.xy + s.at_ab.zw + s.at_c;
    var h = s.root;
    h = (h ^ (h >> 16u) ^ sum.x ^ (sum.x >> 15u)) * 0x85ebca6bu;
    h = (h ^ (h >> 13u) ^ sum.y ^ (sum.y >> 15u)) * 0xc2b2ae35u;
    return h ^ (h >> 16u);
}

// Draws young vertices back toward the surface that they grow out of. A patch's vertices
// lie in the order they were made, so those that one starts from are already final.
@compute @workgroup_size(64)
fn morph(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= patch_count() {
        return;
    }
    let share = slots[id.x].share;
    let hash = patch_hash(slots[id.x].stored);
    for (var i = share.first_vertex; i < share.first_vertex + share.vertices; i++) {
        let growth = unpack_local(vertices[i].tag);
        vertices[i].tag = hash;
        if growth.z != FULLY_GROWN {
            let start = vertices[share.first_vertex + growth.x];
            let end = vertices[share.first_vertex + growth.y];
            let progress = f32(growth.z) / f32(FULLY_GROWN);
            vertices[i].position = mix((start.position + end.position) * 0.5, vertices[i].position, progress);
            vertices[i].data = mix((start.data + end.data) * 0.5, vertices[i].data, progress);
        }
    }
}
