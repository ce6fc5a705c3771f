layout(binding = 1) uniform sampler2D relief_map;

// The mip level whose texels are half a segment wide.
float relief_level(float eye_distance) {
#if MIPS
    return log2(0.5 * (eye_distance * segment_angle + static_step) / RELIEF_TEXEL);
#else
    return 0.0;
#endif
}

vec2 weighted_height(float facing, vec2 uv, float level) {
    float weight = abs(facing) - TRIPLANAR_OFFSET;
    if (weight <= 0.0) {
        return vec2(0.0);
    }
    float height = textureLod(relief_map, uv, level).r;
    return pow(weight * (1.0 + (height - 1.0) * HEIGHT_STRENGTH), TRIPLANAR_EXPONENT) * vec2(height, 1.0);
}

// The triplanar displacement in metres, of a point in tiles with a unit normal.
float relief(vec3 p, vec3 n, float level) {
    vec2 sum = weighted_height(n.x, vec2(-p.z * sign(n.x), 0.5 - p.y), level)
        + weighted_height(n.y, vec2(p.x * sign(n.y), p.z), level)
        + weighted_height(n.z, vec2(0.5 + p.x * sign(n.z), -p.y), level);
    return (sum.x / sum.y - MIDLEVEL) * RELIEF_DEPTH;
}
