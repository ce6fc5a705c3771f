// Only even spacing lets two patches share the side of a larger one, or puts vertices on the samples.
layout(quads, fractional_even_spacing, cw) in;
patch in vec3 patch_square; // the north-west corner and the side, in cells
out vec3 position;

void main() {
    position = terrain_point(patch_square.xy + gl_TessCoord.xy * patch_square.z);
    gl_Position = clip_from_eye * vec4(position, 1.0);
}
