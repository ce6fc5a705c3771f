// The camera, which every pass knows.
//
// Positions are in eye space: metres from the eye, along the world's axes. View depth is the distance along `forward`, in metres.
// Depth is the depth buffer's value. It is reversed, so 0 is the sky.

struct Frame {
    clip_from_eye: mat4x4f,
    corner: vec3f, // the viewport's top left, on the image plane: a metre ahead, or through the eye if orthographic
    near: f32,
    step_x: vec3f, // from one pixel to the next on that plane
    far: f32,      // of an orthographic camera; 0 in perspective
    step_y: vec3f,
    error_px: f32, // the most that triangles stray from the true surface, unless the budget is reached
    forward: vec3f,
    filter_width: f32, // in pixels, that textures are filtered over
    eye: vec3f,        // in the world, rounded to single precision
    view: u32,         // an index into views.All
    size: vec2f,        // of the viewport, in pixels
    first_pixel: vec2u, // the viewport's place in a tiled picture
    lit: u32,           // 0 for a data view
    transparent: u32,   // 1 to leave out the background
    occlusion_strength: f32, // the exponent of ambient occlusion; 0 if it is off
    render_scale: f32,       // the width of an output pixel in rendered ones, where frames are averaged into a larger picture
    moving: u32,             // 1 if the frame is jittered and averaged with earlier ones, and so may be approximate
    noise_seed: u32,         // differs between the samples of a pixel
    unused: vec2u,
}

@group(0) @binding(AT_FRAME) var<uniform> frame: Frame;

fn is_lit() -> bool {
    return frame.lit != 0u;
}

fn is_orthographic() -> bool {
    return frame.far > 0.0;
}

// Unprojects a point of the viewport, in pixels.
fn position_at(pixel: vec2f, view_depth: f32) -> vec3f {
    let on_plane = frame.corner + frame.step_x * pixel.x + frame.step_y * pixel.y;
    return select(on_plane * view_depth, on_plane + frame.forward * view_depth, is_orthographic());
}

fn view_depth_of(depth: f32) -> f32 {
    return select(frame.near / depth, frame.far - frame.far * depth, is_orthographic());
}

fn depth_of(view_depth: f32) -> f32 {
    return saturate(select(frame.near / max(view_depth, frame.near), 1.0 - view_depth / frame.far, is_orthographic()));
}

// Where the camera ray to a position starts: the eye, or a point of the image plane if orthographic.
fn ray_origin(position: vec3f) -> vec3f {
    return position - select(position, frame.forward * dot(position, frame.forward), is_orthographic());
}

fn ray_direction(position: vec3f) -> vec3f {
    return select(normalize(position), frame.forward, is_orthographic());
}

// The width of a pixel at a position, in metres.
fn pixel_size_at(position: vec3f) -> f32 {
    return length(frame.step_y) * select(length(position), 1.0, is_orthographic());
}

// A vertex of one triangle that covers the viewport, at the sky's depth.
fn full_screen_vertex(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
