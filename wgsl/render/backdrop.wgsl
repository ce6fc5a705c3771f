// What lies behind everything. The forward path draws it as one triangle.
#import gpuscene/environment/air
#import render/frame

fn backdrop_at(pixel: vec2f) -> vec4f {
    let angle = select(length(frame.step_y), 1e-3, is_orthographic());
    return vec4f(background(ray_to(position_at(pixel, 1.0)), angle), 1.0) * f32(frame.transparent == 0u);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return backdrop_at(at.xy);
}
