// The view depth, on a logarithmic scale from white at the eye to black at 2^18 m, which is 262 km.

fn depth_color(value: vec3f, view_depth: f32) -> vec3f {
    return vec3f(1.0 - log2(1.0 + view_depth) / 18.0);
}
