layout(vertices = 1) out;
in vec4 offset_and_face[];
patch out vec4 patch_offset_and_face;

// A face is dropped when all its normals point 20 degrees past the outline, which leaves room for most relief.
const float facing_away = 0.35;

float factor(vec3 a, vec3 b) {
    float side = distance(a, b);
    return clamp(side / max(length(0.5 * (a + b)) * segment_angle, RELIEF_TEXEL), 1.0, 64.0);
}

void main() {
    patch_offset_and_face = offset_and_face[0];
    int face = int(offset_and_face[0].w);
    mat3 p;
    bool seen = false;
    for (int k = 0; k < 3; k++) {
        p[k] = faces[face].corners[k].xyz + offset_and_face[0].xyz;
        seen = seen || dot(faces[face].normals[k].xyz, p[k]) < facing_away * length(p[k]);
    }
    float bulge = faces[face].corners[0].w; // how far the surface can be from the flat triangle
    for (int k = 0; k < 4; k++) {
        seen = seen && any(greaterThan(planes[k].xyz * p, vec3(-bulge)));
    }
    vec3 outer = seen ? vec3(factor(p[1], p[2]), factor(p[2], p[0]), factor(p[0], p[1])) : vec3(0.0);
    gl_TessLevelOuter[0] = outer.x;
    gl_TessLevelOuter[1] = outer.y;
    gl_TessLevelOuter[2] = outer.z;
    gl_TessLevelInner[0] = (outer.x + outer.y + outer.z) / 3.0;
}
