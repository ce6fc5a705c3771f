// A PN triangle, with its control points worked out beforehand.
struct Face {
    vec4 corners[3];
    vec4 normals[3];
    vec4 onward[3];   // on the side to the next corner, times 3
    vec4 backward[3]; // on the side to the one before, times 3
    vec4 middle;      // times 6
};

layout(std430, binding = 0) readonly buffer Faces { Face faces[]; };

// The true surface at some weights of a face's corners, on a copy of the mesh that stands at an offset from the eye.
vec3 face_point(int face, vec3 w, vec3 offset) {
    vec3 p = faces[face].middle.xyz * (w.x * w.y * w.z), n = vec3(0.0);
    for (int k = 0; k < 3; k++) {
        p += w.x * w.x * (w.x * faces[face].corners[k].xyz + w.y * faces[face].onward[k].xyz + w.z * faces[face].backward[k].xyz);
        n += w.x * faces[face].normals[k].xyz;
        w = w.yzx;
    }
    n = normalize(n);
    return p + offset + n * relief(p / TILE, n, relief_level(length(p + offset)));
}
