// The uniforms of every shader stage. Positions are relative to the eye.
layout(std140, binding = 0) uniform Frame {
    mat4 clip_from_eye;
    vec4 planes[4];     // the frustum's sides, facing inward
    vec3 eye_in_tiles;  // the eye's position in tiles of the relief map, modulo 1
    float eye_height;
    vec2 eye_cell;      // the whole part of the eye's position on the terrain's grid
    vec2 eye_fraction;
    float segment_angle; // the length of a segment one metre away
    float cubic_range;  // metres; heights are bilinear further off
    float relief_range; // metres; relief starts to fade at half of it
    float static_step;   // between static vertices: cells on terrain, and metres on a mesh
};
