// Resolves a band of the visibility buffer into the G-buffer: a thread finds its pixel's parallax hit, and evaluates the material there.
// In a data view it writes the view's value and the view depth in place of the packed geometry.
// With POSITIONS_ONLY that value is the hit, and no material is evaluated.
#import render/shade/band
#import render/visibility/camera_ray
#import render/visibility/read
#if !POSITIONS_ONLY
#import render/shade/sample_surface
#import render/views/values

// What a surface view can show.
struct ViewPoint {
    hit: Hit,
    surface: Surface,
    gbuffer: GBufferSample,
}
#endif

@group(0) @binding(AT_GBUFFER_GEOMETRY) var gbuffer_geometry: texture_storage_2d<rgba32uint, write>; // of one band, or of the viewport
@group(0) @binding(AT_GBUFFER_MATERIAL) var gbuffer_material: texture_storage_2d<rgba32uint, write>; // of one band

#if !POSITIONS_ONLY
// The triangle's unit tangent along an axis of the screen. Of the two neighbours, it takes the one whose depth differs less,
// since the other may be across a silhouette.
fn screen_tangent(pixel: vec2i, axis: vec2i, depth: f32) -> vec3f {
    let last = vec2i(frame.size) - 1;
    let next = select(0.0, triangle_depth(min(pixel + axis, last)), all(pixel + axis <= last));
    let previous = select(0.0, triangle_depth(max(pixel - axis, vec2i(0))), all(pixel >= axis));
    // Across a triangle, depth is linear on the screen. The floor keeps the extrapolated depth short of infinity.
    let change = select(depth - previous, next - depth, abs(next - depth) < abs(depth - previous));
    let centre = vec2f(pixel) + 0.5;
    return normalize(position_at(centre + vec2f(axis), view_depth_of(max(depth + change, 0.01 * depth))) - position_at(centre, view_depth_of(depth)));
}
#endif

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn resolve(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy + vec2u(0u, band.first_row));
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let depth = triangle_depth(pixel);
    var geometry = vec4u(0u);
    for (var i = 0u; i < u32(depth > 0.0); i++) { // not an `if`, which a software adapter would run for the sky too
        let position = position_at(vec2f(pixel) + 0.5, view_depth_of(depth));
        let point = visible_point(pixel);
        let hit = find_hit(position, point.data, point.root, camera_ray(position), true);
        let view_depth = max(dot(hit.position, frame.forward), frame.near);
#if POSITIONS_ONLY
        geometry = bitcast<vec4u>(vec4f(hit.position, view_depth));
#else
        let normal = normalize(cross(screen_tangent(pixel, vec2i(0, 1), depth), screen_tangent(pixel, vec2i(1, 0), depth)));
        let surface = hit_surface(hit);
        let gbuffer = sample_surface(TrianglePoint(position, normal, point.data, point.root), hit, surface);
        let texels = pack_gbuffer(gbuffer, view_depth);
        geometry = select(bitcast<vec4u>(vec4f(view_value(ViewPoint(hit, surface, gbuffer)), view_depth)), texels.geometry, is_lit());
        textureStore(gbuffer_material, id.xy, texels.material);
#endif
    }
    textureStore(gbuffer_geometry, vec2u(pixel) % textureDimensions(gbuffer_geometry), geometry);
}
