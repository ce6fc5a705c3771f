// The position in the world. `value` is relative to the eye: the CPU adds the eye to the floats, in double precision.
#import render/views/position_relative

fn position_color(value: vec3f, view_depth: f32) -> vec3f {
    return position_relative_color(value + frame.eye, view_depth);
}
