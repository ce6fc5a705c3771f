// Fills a static mesh's vertices, before any timing.
layout(local_size_x = WORKGROUP_SIZE) in;
layout(std430, binding = 1) writeonly buffer Vertices { float vertices[]; };

void store(uint vertex, vec3 p) {
    vertices[3u * vertex] = p.x;
    vertices[3u * vertex + 1u] = p.y;
    vertices[3u * vertex + 2u] = p.z;
}

#if TERRAIN
// A workgroup fills a chunk.
void main() {
    const uint side = uint(CHUNK + 1);
    uint first = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * side * side;
    for (uint i = gl_LocalInvocationIndex; i < side * side; i += uint(WORKGROUP_SIZE)) {
        store(first + i, terrain_point(vec2(gl_WorkGroupID.xy * uint(CHUNK) + uvec2(i % side, i / side)) * static_step - eye_cell));
    }
}
#else
layout(std430, binding = 2) readonly buffer Barycentrics { vec4 barycentrics[]; }; // xyz: barycentric coordinates; w: the face

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(barycentrics.length())) {
        store(i, face_point(int(barycentrics[i].w), barycentrics[i].xyz, vec3(0.0)));
    }
}
#endif
