// The weights of the triplanar projections along X, Y and Z, as red, green and blue.

#if VIEW_VALUES
fn weights_value(point: ViewPoint) -> vec3f {
    return point.surface.weights;
}
#endif

fn weights_color(value: vec3f, view_depth: f32) -> vec3f {
    return value;
}
