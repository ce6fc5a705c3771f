// The sky behind everything. Deferred shading calls background_at, and forward shading draws it as a full-screen triangle.
#import gpuscene/environment/background
#import render/frame

fn background_at(pixel: vec2f) -> vec4f {
    // A pixel's angle, in radians. An orthographic camera's is 0, so it gets a usual one.
    let angle = select(length(frame.step_y), 1e-3, is_orthographic());
    return vec4f(background(ray_direction(position_at(pixel, 1.0)), angle), 1.0) * f32(frame.transparent == 0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return full_screen_vertex(index);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return background_at(at.xy);
}
