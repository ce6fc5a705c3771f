// What every stage knows. Positions are from the eye.
layout(std140, binding = 0) uniform Frame {
    mat4 clip_from_eye;
    vec4 planes[4];     // the frustum's sides, facing inward
    vec3 eye_in_tiles;  // of relief, less whole tiles
    float eye_height;
    vec2 eye_cell;      // the whole part of the eye's place on the terrain's grid
    vec2 eye_fraction;
    float segment_angle; // the length of a segment one metre away
    float cubic_within;  // metres; heights are bilinear further off
    float relief_within; // metres; relief starts to fade at half of it
    float static_step;   // between static vertices: cells on terrain, and metres on a mesh
};
