// Reads the visibility buffer. visibility.Buffer.Bindings has the resources, and no other module knows their format.
#import render/frame
#import render/patchtree/vertex_data
#import render/visibility/triangle_info

@group(0) @binding(AT_DEPTH_BUFFER) var depth_buffer: texture_2d<u32>;
@group(0) @binding(AT_VISIBILITY) var visibility: texture_2d<u32>; // a triangle's number, or 0 for the water plane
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

// The weights of a triangle's second and third vertices where a pixel's ray meets it (Möller and Trumbore 1997).
// A rasteriser can give a pixel to a triangle that its ray just misses, so they are clamped.
fn weights_at(pixel: vec2i, a: vec3f, b: vec3f, c: vec3f) -> vec2f {
    let centre = vec2f(pixel) + 0.5;
    let direction = select(position_at(centre, 1.0), frame.forward, is_orthographic());
    let offset = position_at(centre, dot(a, frame.forward)) - a; // to a point of the ray near the triangle, for precision
    let across_second = cross(direction, b - a);
    let across_third = cross(c - a, direction);
    let area = dot(b - a, across_third);
    let weights = vec2f(dot(offset, across_third), dot(offset, across_second)) / select(area, 1.0, abs(area) < 1e-30);
    let clamped = max(vec3f(1.0 - weights.x - weights.y, weights), vec3f(0.0));
    return clamped.yz / (clamped.x + clamped.y + clamped.z);
}

// This and visible_root are undefined where the depth is 0.
fn visible_point(pixel: vec2i) -> VisiblePoint {
    let number = textureLoad(visibility, pixel, 0).x;
    var t = load_triangle(number);
    t.vertices = select(t.vertices, vec3u(0u), number == 0u);
    t.root = select(t.root, 0u, number == 0u);
    let corners = triangle_corners(t);
    let weights = weights_at(pixel, corners[0], corners[1], corners[2]);
    let own = triangle_data(t);
    let data = own[0] + (own[1] - own[0]) * weights.x + (own[2] - own[0]) * weights.y;
    return VisiblePoint(select(data, WATER_DATA, number == 0u), t.root);
}

// It costs less than visible_point.
fn visible_root(pixel: vec2i) -> u32 {
    let number = textureLoad(visibility, pixel, 0).x;
    return select(load_triangle(number).root, 0u, number == 0u);
}
