// The position in the world. Its colours are those of the relative position, which the value still is here:
// the eye is added to the floats on the CPU, in double precision.
#import render/views/position_relative

fn position_color(value: vec3f, view_depth: f32) -> vec3f {
    return position_relative_color(value + frame.eye, view_depth);
}
