// Place and morph: give the emitted vertices their positions.
//
// A vertex on an edge exists once for each side. This is the one place that computes positions,
// from exact coordinates, so the copies are bit-identical.
#import tess/store

@compute @workgroup_size(64)
fn place(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_state.vertices_to_place {
        return;
    }
    let v = vertices[id.x];
    let point = source_point(v.root, unplaced_at(id.x));
    vertices[id.x] = Vertex(point.position, v.root, point.data, v.tag);
}

fn morph_vertex(first: u32, local: u32, tag: u32) {
    let v = vertices[first + local];
    let growth = unpack_local(v.tag);
    if growth.z != FULLY_GROWN {
        let start = vertices[first + growth.x];
        let end = vertices[first + growth.y];
        let share = f32(growth.z) / f32(FULLY_GROWN);
        vertices[first + local] = Vertex(mix((start.position + end.position) * 0.5, v.position, share), v.root,
            mix((start.data + end.data) * 0.5, v.data, share), tag);
    }
}

// Draws young vertices back toward the surface that they grow out of. A patch's vertices
// lie in the order they were made, so those that one starts from are already final.
@compute @workgroup_size(64)
fn morph(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_state.batched_patches {
        return;
    }
    let share = slots[id.x].share;
    let young = slots[id.x].stored.young;
    var local = 3u;
    while local < share.vertices && young >= young_bit(local) {
        local = max(local, 3u + 2u * firstTrailingBit(young & ~(young_bit(local) - 1u)));
        if local < share.vertices {
            morph_vertex(share.first_vertex, local, vertices[share.first_vertex].tag);
        }
        local++;
    }
}
