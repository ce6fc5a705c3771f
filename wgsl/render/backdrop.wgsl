// What lies behind everything.
#import light/air
#import render/frame

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return vec4f(background(ray_to(position_at(at.xy, 1.0)), select(length(frame.step_y), 1e-3, is_orthographic())), 1.0);
}
