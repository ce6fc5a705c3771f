layout(location = 0) in vec3 in_offset;
layout(location = 1) in vec3 in_position;
out vec3 position;

void main() {
    position = in_position + in_offset;
    gl_Position = clip_from_eye * vec4(position, 1.0);
}
