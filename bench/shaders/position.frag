// The position relative to the eye, from which the error is measured. It is never timed.
in vec3 position;
layout(location = 0) out vec4 point;

void main() {
    point = vec4(position, 1.0);
}
