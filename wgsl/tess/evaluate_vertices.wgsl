// One thread takes one diced vertex, and evaluates the surface at its domain coordinates, as a domain shader does.
//
// A vertex on an edge exists once for each side. Only this kernel computes positions, and from exact coordinates,
// so the copies are bit-identical.
#import tess/buffers

@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn evaluate_vertices(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= tess_state.vertices_to_evaluate {
        return;
    }
    let v = vertices[id.x];
    let point = source_point(v.root, read_domain_vertex(id.x));
    vertices[id.x] = Vertex(point.position, v.root, point.data, v.tag);
}
