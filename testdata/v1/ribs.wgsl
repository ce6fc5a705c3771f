fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32 {
    return 0.5 + 0.5 * sin(4.0 * position.y);
}
