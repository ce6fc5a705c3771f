// Reads the visibility buffer. visibility.Buffer.Bindings has the resources, and no other module knows their format.
#import render/frame
#import render/visibility/triangle_info

@group(0) @binding(AT_DEPTH_BUFFER) var depth_buffer: texture_2d<u32>;
@group(0) @binding(AT_VISIBILITY) var visibility: texture_2d<f32>;
@group(0) @binding(AT_TRIANGLE_INFO) var triangle_info: texture_2d<u32>;

// The depth of the triangle that a pixel sees, or 0 for the sky. Either texture may be a placeholder of one texel.
fn triangle_depth(pixel: vec2i) -> f32 {
    let from_info = load_triangle_info(triangle_info, pixel).y;
    return bitcast<f32>(select(from_info, textureLoad(depth_buffer, min(vec2u(pixel), textureDimensions(depth_buffer) - 1u), 0).x, from_info == 0u));
}

// The point of a root patch that a pixel sees.
struct VisiblePoint {
    data: vec3f, // Point.data, interpolated across the triangle
    root: u32,
}

// This and visible_root are undefined where the depth is 0.
fn visible_point(pixel: vec2i) -> VisiblePoint {
    let point = textureLoad(visibility, pixel, 0);
    return VisiblePoint(point.xyz, u32(point.w));
}

// It costs less than visible_point.
fn visible_root(pixel: vec2i) -> u32 {
    return u32(textureLoad(visibility, pixel, 0).w);
}
