// The position from the eye. Red, green and blue are ramps along X, Y and Z that repeat every 100 m.

fn position_relative_color(value: vec3f, view_depth: f32) -> vec3f {
    return fract(value / 100.0);
}
