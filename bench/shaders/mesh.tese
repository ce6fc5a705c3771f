#if ODD
layout(triangles, fractional_odd_spacing, ccw) in;
#else
layout(triangles, fractional_even_spacing, ccw) in;
#endif
patch in vec4 patch_offset_and_face;
out vec3 position;

void main() {
    position = face_point(int(patch_offset_and_face.w), gl_TessCoord, patch_offset_and_face.xyz);
    gl_Position = clip_from_eye * vec4(position, 1.0);
}
