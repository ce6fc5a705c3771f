// The trivial shading: one interpolated vector into 16 bytes, as in Scarp's geometry pass.
in vec3 position;
layout(location = 0) out vec4 point;

void main() {
    point = vec4(position, 1.0);
}
