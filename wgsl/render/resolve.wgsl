// The deferred path's first pass, and all of a view without light: a thread finds what one pixel sees.
// With POSITIONS it stops at the hit.
#import render/marks
#import render/sight
#if !POSITIONS
#import render/see
#endif

@group(0) @binding(13) var depths: texture_2d<u32>; // a blended layer has one texel of 0, and its depths in its marks
@group(0) @binding(14) var points: texture_2d<f32>;
@group(0) @binding(15) var marks: texture_2d<u32>;
@group(0) @binding(16) var shapes: texture_storage_2d<rgba32uint, write>; // of the window, or of one band
@group(0) @binding(17) var paints: texture_storage_2d<rgba32uint, write>; // of one band
@group(0) @binding(22) var<uniform> band: vec4u; // x is its first row

fn drawn_depth(pixel: vec2i) -> f32 {
    let noted = load_marks(marks, pixel).y;
    return bitcast<f32>(select(noted, textureLoad(depths, min(vec2u(pixel), textureDimensions(depths) - 1u), 0).x, noted == 0u));
}

#if !POSITIONS
// The step to a neighbouring pixel's point, on whichever side the surface goes on more smoothly.
fn step_on_surface(pixel: vec2i, way: vec2i, here: f32) -> vec3f {
    let last = vec2i(frame.size) - 1;
    let ahead = select(0.0, drawn_depth(min(pixel + way, last)), all(pixel + way <= last));
    let behind = select(0.0, drawn_depth(max(pixel - way, vec2i(0))), all(pixel >= way));
    // Depth is linear on the screen across a triangle.
    let change = select(here - behind, ahead - here, abs(ahead - here) < abs(here - behind));
    let middle = vec2f(pixel) + 0.5;
    return normalize(position_at(middle + vec2f(way), ahead_of(max(here + change, 0.01 * here))) - position_at(middle, ahead_of(here)));
}
#endif

@compute @workgroup_size(8, 8)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy + vec2u(0u, band.x));
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let depth = drawn_depth(pixel);
    var shape = vec4u(0u);
    for (var i = 0u; i < u32(depth > 0.0); i++) {
        let position = position_at(vec2f(pixel) + 0.5, ahead_of(depth));
        let point = textureLoad(points, pixel, 0);
        let hit = find_hit(position, point.xyz, u32(point.w), sight_of(position), true);
        let ahead = max(dot(hit.position, frame.forward), frame.near);
#if POSITIONS
        shape = bitcast<vec4u>(vec4f(hit.position, ahead));
#else
        let normal = normalize(cross(step_on_surface(pixel, vec2i(0, 1), depth), step_on_surface(pixel, vec2i(1, 0), depth)));
        let surface = hit_surface(hit);
        let seen = see(Drawn(position, normal, point.xyz, u32(point.w)), hit, surface);
        let packed = pack_seen(seen, ahead);
        let value = select(select(surface.weights, seen.normal, frame.view == VIEW_NORMAL), seen.albedo, frame.view == VIEW_ALBEDO);
        shape = select(bitcast<vec4u>(vec4f(value, ahead)), packed.shape, is_lit());
        textureStore(paints, id.xy, packed.paint);
#endif
    }
    textureStore(shapes, vec2u(pixel) % textureDimensions(shapes), shape);
}
