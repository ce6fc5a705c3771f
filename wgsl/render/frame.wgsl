// What every pass of a frame knows. Positions are in metres from the eye, along the world's axes.

struct Frame {
    clip_from_eye: mat4x4f,
    right: vec3f, // from the middle of the picture to its right edge, one metre ahead
    near: f32,
    up: vec3f,    // likewise to its top edge
    pixel_angle: f32,
    forward: vec3f,
    remainder_px: f32, // how far the geometry may be from the true surface, before the budget
    sun: vec3f,        // toward it
    haze: f32,         // extinction per metre at the terrain's lowest point
    wire_color: vec3f,
    exposure: f32,
    size: vec2f,
    wire_thickness: f32,
    wire_smoothing: f32,
    origin: vec3f, // added to positions for display
    shadows: u32,
    eye: vec3f, // in the world, rounded
    unused: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

// The ray through a point of the picture, one metre ahead at its tip.
fn ray_through(pixel: vec2f) -> vec3f {
    let ndc = pixel / frame.size * 2.0 - 1.0;
    return frame.forward + frame.right * ndc.x - frame.up * ndc.y;
}
