layout(vertices = 1) out;
in vec3 square[];
in vec4 outer[];
in vec2 inner[];
patch out vec3 patch_square;

void main() {
    patch_square = square[0];
    gl_TessLevelOuter[0] = outer[0].x;
    gl_TessLevelOuter[1] = outer[0].y;
    gl_TessLevelOuter[2] = outer[0].z;
    gl_TessLevelOuter[3] = outer[0].w;
    gl_TessLevelInner[0] = inner[0].x;
    gl_TessLevelInner[1] = inner[0].y;
}
