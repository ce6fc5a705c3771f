// A patch is one vertex. Its factors come from the CPU, whose time is not counted.
layout(location = 0) in vec4 in_square;
layout(location = 1) in vec4 in_outer;
layout(location = 2) in vec4 in_inner;
out vec3 square;
out vec4 outer;
out vec2 inner;

void main() {
    square = in_square.xyz;
    outer = in_outer;
    inner = in_inner.xy;
}
