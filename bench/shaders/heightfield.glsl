layout(binding = 0) uniform sampler2D heights; // in metres, with a border of extrapolated samples

const vec2 last_sample = vec2(COLUMNS - 1, ROWS - 1);
const vec2 texel = 1.0 / vec2(COLUMNS + 3, ROWS + 3);

vec4 catmull_rom(float t) {
    return ((vec4(-0.5, 1.5, -1.5, 0.5) * t + vec4(1.0, -2.5, 2.0, -0.5)) * t + vec4(-0.5, 0.0, 0.5, 0.0)) * t + vec4(0.0, 1.0, 0.0, 0.0);
}

vec4 catmull_rom_slope(float t) {
    return (vec4(-1.5, 4.5, -4.5, 1.5) * t + vec4(2.0, -5.0, 4.0, -1.0)) * t + vec4(-0.5, 0.0, 0.5, 0.0);
}

// The true surface at a position in cells from the eye's cell. Bicubic filtering and relief fade out with distance.
vec3 terrain_point(vec2 at) {
    at = clamp(at, -eye_cell, last_sample - eye_cell);
    vec3 p;
    p.xz = (at - eye_fraction) * CELL;
    p.y = textureLod(heights, (eye_cell + at + 1.5) * texel, 0.0).r - eye_height;
    float cubic = min(5.0 - 4.0 * length(p) / cubic_range, 1.0); // fades from 1 to 1.25 times the range
    if (cubic <= 0.0) {
        return p;
    }
    vec2 t = fract(at), corner = (eye_cell + floor(at) + 1.0) * texel;
    vec4 a = textureGather(heights, corner) - eye_height;
    vec4 b = textureGatherOffset(heights, corner, ivec2(2, 0)) - eye_height;
    vec4 c = textureGatherOffset(heights, corner, ivec2(0, 2)) - eye_height;
    vec4 d = textureGatherOffset(heights, corner, ivec2(2, 2)) - eye_height;
    mat4 rows = mat4(a.wz, b.wz, a.xy, b.xy, c.wz, d.wz, c.xy, d.xy);
    vec4 across = catmull_rom(t.x), row = rows * catmull_rom(t.y);
    p.y = mix(p.y, dot(row, across), cubic);
#if HAS_RELIEF
    float eye_distance = length(p), strength = min(2.0 - 2.0 * eye_distance / relief_range, 1.0);
    if (strength > 0.0) {
        vec3 n = normalize(vec3(-dot(row, catmull_rom_slope(t.x)), CELL, -dot(rows * catmull_rom_slope(t.y), across)));
        p += n * (strength * relief(eye_in_tiles + p / TILE, n, relief_level(eye_distance)));
    }
#endif
    return p;
}
