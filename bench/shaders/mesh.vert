// A patch is one vertex, and each copy of the mesh is an instance.
layout(location = 0) in vec3 in_offset;
out vec4 offset_and_face;

void main() {
    offset_and_face = vec4(in_offset, gl_VertexID);
}
