layout(vertices = 1) out;
in vec4 offset_and_face[];
patch out vec4 patch_offset_and_face;

// A face is culled when all its normals point 20 degrees past the silhouette, a margin that covers most relief.
const float backface_sine = 0.35;

float factor(vec3 a, vec3 b) {
    float side = distance(a, b);
    return clamp(side / max(length(0.5 * (a + b)) * segment_angle, RELIEF_TEXEL), 1.0, MAX_FACTOR);
}

void main() {
    patch_offset_and_face = offset_and_face[0];
    int face = int(offset_and_face[0].w);
    mat3 p;
    bool visible = false;
    for (int k = 0; k < 3; k++) {
        p[k] = faces[face].corners[k].xyz + offset_and_face[0].xyz;
        visible = visible || dot(faces[face].normals[k].xyz, p[k]) < backface_sine * length(p[k]);
    }
    float max_deviation = faces[face].corners[0].w; // how far the surface can be from the flat triangle
    for (int k = 0; k < 4; k++) {
        visible = visible && any(greaterThan(planes[k].xyz * p, vec3(-max_deviation)));
    }
    vec3 outer = visible ? vec3(factor(p[1], p[2]), factor(p[2], p[0]), factor(p[0], p[1])) : vec3(0.0);
    gl_TessLevelOuter[0] = outer.x;
    gl_TessLevelOuter[1] = outer.y;
    gl_TessLevelOuter[2] = outer.z;
    gl_TessLevelInner[0] = (outer.x + outer.y + outer.z) / 3.0;
}
