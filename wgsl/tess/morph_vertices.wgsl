// Geomorphing (Hoppe 1996): moves each vertex that has only just appeared back toward the edge that it bisected, so that detail does not pop.
//
// One thread takes one patch. Its vertices lie in the order in which they were made, so the two that a vertex starts from are already final.
#import tess/buffers

// `first` is the patch's first vertex, and `hash` replaces the morph word.
fn morph_vertex(first: u32, local: u32, hash: u32) {
    let v = vertices[first + local];
    let morph = unpack_local(v.tag);
    if morph.z != MORPH_COMPLETE {
        let start = vertices[first + morph.x];
        let end = vertices[first + morph.y];
        let progress = f32(morph.z) / f32(MORPH_COMPLETE);
        vertices[first + local] = Vertex(mix((start.position + end.position) * 0.5, v.position, progress), v.root,
            mix((start.data + end.data) * 0.5, v.data, progress), hash);
    }
}

@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn morph_vertices(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_state.batched_patches {
        return;
    }
    let output = patch_slots[id.x].output;
    let morphing = patch_slots[id.x].stored.morphing;
    var local = 3u; // the corners never morph
    while local < output.vertices && morphing >= morphing_bit(local) {
        // Skip to the next vertex whose morphing_bit is set.
        local = max(local, 3u + 2u * firstTrailingBit(morphing & ~(morphing_bit(local) - 1u)));
        if local < output.vertices {
            morph_vertex(output.first_vertex, local, vertices[output.first_vertex].tag);
        }
        local++;
    }
}
