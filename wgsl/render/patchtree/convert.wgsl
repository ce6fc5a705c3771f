// Uniform mode has no tree: package tess dices its faces. One thread takes one of the resulting triangles, and lists it as `evaluate` would.
// Triangles that share a vertex all write the same values to it.
#import render/patchtree/list_triangles
#import render/patchtree/topology

@group(0) @binding(AT_PATTERN_VERTICES) var<storage, read> pattern_vertices: array<Vertex>;
@group(0) @binding(AT_PATTERN_INDICES) var<storage, read> pattern_indices: array<u32>;
@group(0) @binding(AT_PATTERN_DRAW) var<storage, read> pattern_draw: array<u32>; // the count of indices comes first

fn convert_vertex(index: u32) -> vec3f {
    let v = pattern_vertices[index];
    let tag_mask = PATCH_TAG_MASK * run.tags;
    vertices[index] = PackedVertex(v.position, (pack_data(v.root, v.data) & ~tag_mask) | (v.tag & tag_mask));
    let at = vec2u(saturate(v.data.xy) * f32(DOMAIN_ONE));
    topology[TOPOLOGY_VERTEX_WORDS * index] = at.x;
    topology[TOPOLOGY_VERTEX_WORDS * index + 1u] = at.y;
    return v.position;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn convert(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if group.x == 0u && thread == 0u {
        triangles[0] = vec2u(0u);
    }
    var first_index = 3u * (WORKGROUP_SIZE * group.x + thread);
    for (var start = 3u * WORKGROUP_SIZE * group.x; start < pattern_draw[0]; start += 3u * WORKGROUP_SIZE * this_step.workgroups) {
        var t = Triangle();
        var list = 0u;
        if first_index < pattern_draw[0] {
            let v = vec3u(pattern_indices[first_index], pattern_indices[first_index + 1u], pattern_indices[first_index + 2u]);
            // Materials are not known here, so any mesh's triangle may have alpha.
            t = Triangle(v, pattern_vertices[v.x].root, select(ALPHA_NONE, ALPHA_OTHER, is_mesh_root(pattern_vertices[v.x].root)));
            let first_corner = convert_vertex(v.x);
            list = first_phase_list(first_corner, convert_vertex(v.y), convert_vertex(v.z));
            count_triangles(list, first_corner, t.alpha, 1u);
        }
        reserve_triangles(thread);
        if first_index < pattern_draw[0] {
            write_triangle(list, t);
        }
        first_index += 3u * WORKGROUP_SIZE * this_step.workgroups;
    }
}
