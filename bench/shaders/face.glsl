// A PN triangle (Vlachos et al. 2001), with precomputed control points.
struct Face {
    vec4 corners[3];
    vec4 normals[3];
    vec4 to_next[3];   // on the edge to the next corner, times 3
    vec4 to_previous[3]; // on the edge to the previous corner, times 3
    vec4 middle;      // the centre control point, times 6
};

layout(std430, binding = 0) readonly buffer Faces { Face faces[]; };

// The true surface at barycentric coordinates w of a face, on an instance whose origin is at `offset` from the eye.
vec3 face_point(int face, vec3 w, vec3 offset) {
    vec3 p = faces[face].middle.xyz * (w.x * w.y * w.z), n = vec3(0.0);
    for (int k = 0; k < 3; k++) {
        p += w.x * w.x * (w.x * faces[face].corners[k].xyz + w.y * faces[face].to_next[k].xyz + w.z * faces[face].to_previous[k].xyz);
        n += w.x * faces[face].normals[k].xyz;
        w = w.yzx;
    }
    n = normalize(n);
    return p + offset + n * relief(p / TILE, n, relief_level(length(p + offset)));
}
