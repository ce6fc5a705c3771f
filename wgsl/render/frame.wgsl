// What every pass of a frame knows. Positions are in metres from the eye, along the world's axes.
//
// All passes number the bindings of group 0 alike, as internal/render/bindings.go lists them.

struct Frame {
    clip_from_eye: mat4x4f,
    corner: vec3f, // the window's top left: on the plane a metre ahead, or for an orthographic camera on that of the eye
    near: f32,
    step_x: vec3f, // from there to the next pixel
    far: f32,      // of an orthographic camera; 0 in perspective
    step_y: vec3f,
    remainder_px: f32, // how far the geometry may be from the true surface, before the budget
    forward: vec3f,
    sharpness: f32, // the share of a pixel that textures are filtered over
    wire_color: vec3f,
    exposure: f32,
    size: vec2f, // of the window
    wire_thickness: f32,
    wire_smoothing: f32,
    origin: vec3f, // added to positions for display
    view: u32,
    eye: vec3f, // in the world, rounded
    antialias: u32,
    first_pixel: vec2u, // the window's place in the whole picture
    occlusion_strength: f32,
    occlusion_px: f32,     // how far ambient occlusion looks: at most this,
    occlusion_metres: f32, // and at most this
    shadow_px: f32,        // like remainder_px, but as the geometry usually is, and finite in every mode
    transparent: u32,
    small_px: f32, // the widest triangle that the compute rasteriser takes; 0 for none
    occludes: u32,
    either_side: u32,    // back faces are drawn too
    first_texel: vec2u, // a shadow map's place in its layer
    orders: array<vec4f, 4>, // the draw orders of blended materials
    fill_workgroups: u32, // in a dispatch of fill_in_teams
    unused_0: u32,
    unused_1: vec2u,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const VIEW_SHADED = 0u;
const VIEW_WIREFRAME = 1u;
const VIEW_PATCHES = 2u;
const VIEW_ALBEDO = 3u;
const VIEW_NORMAL = 4u;
const VIEW_WEIGHTS = 5u;
const VIEW_DEPTH = 6u; // it and those after it hold positions

fn is_lit() -> bool {
    return frame.view <= VIEW_PATCHES;
}

fn is_orthographic() -> bool {
    return frame.far > 0.0;
}

// The point of the window, in pixels, at a distance ahead of the eye.
fn position_at(pixel: vec2f, ahead: f32) -> vec3f {
    let through = frame.corner + frame.step_x * pixel.x + frame.step_y * pixel.y;
    return select(through * ahead, through + frame.forward * ahead, is_orthographic());
}

// Depth is reversed: 0 is the sky.
fn ahead_of(depth: f32) -> f32 {
    return select(frame.near / depth, frame.far - frame.far * depth, is_orthographic());
}

fn depth_of(ahead: f32) -> f32 {
    return saturate(select(frame.near / max(ahead, frame.near), 1.0 - ahead / frame.far, is_orthographic()));
}

// The part of a position that lies along its pixel's ray.
fn along_ray(position: vec3f) -> vec3f {
    return select(position, frame.forward * dot(position, frame.forward), is_orthographic());
}

fn ray_to(position: vec3f) -> vec3f {
    return select(normalize(position), frame.forward, is_orthographic());
}

// The size of a pixel at a position, in metres.
fn pixel_at(position: vec3f) -> f32 {
    return length(frame.step_y) * select(length(position), 1.0, is_orthographic());
}

// A corner of one triangle that covers the target, at the sky's depth.
fn covering_corner(index: u32) -> vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}
