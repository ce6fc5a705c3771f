// Copies the sampled pixels out of the picture, which is far too large to read back at every step of a search.
layout(local_size_x = WORKGROUP_SIZE) in;
layout(binding = 2) uniform sampler2D picture;
layout(std430, binding = 1) writeonly buffer Points { vec4 points[]; };
layout(std430, binding = 2) readonly buffer Pixels { ivec2 pixels[]; };

void main() {
    uint i = gl_GlobalInvocationID.x;
    if (i < uint(pixels.length())) {
        points[i] = texelFetch(picture, pixels[i], 0);
    }
}
