// Resolves a round of batches into the G-buffer: a thread finds its pixel's parallax hit, and evaluates the material there.
// Terrain that the layer cache can hold is evaluated at the centre of its cell, and inserted.
//
// A data view is dispatched over the viewport, and gets the view's value and the view depth in place of the packed geometry.
// With POSITIONS_ONLY that value is the hit, and no material is evaluated.
#import render/shade/batches
#import render/visibility/camera_ray
#if !POSITIONS_ONLY
#import render/shade/sample_surface
#import render/views/values
#if TERRAIN
#import render/shade/layer_cache_insert
#import render/shade/layer_cache_texel
#endif

// What a surface view can show.
struct ViewPoint {
    hit: Hit,
    surface: Surface,
    gbuffer: GBufferSample,
}
#endif

@group(0) @binding(AT_ROUND) var<uniform> round_number: vec4u; // in x
// Either has one texel where it is not wanted.
@group(0) @binding(AT_GBUFFER_GEOMETRY) var gbuffer_geometry: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(AT_GBUFFER_MATERIAL) var gbuffer_material: texture_storage_2d<rgba32uint, write>;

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

// A cell's centre is taken on the triangle's plane, unless the cosine between them is under this, which would put it far away.
const CELL_CENTRE_MIN_COSINE = 0.1;

fn resolve_pixel(pixel: vec2i, depth: f32) -> GBufferTexels {
    sample_density = select(0.0, MOVING_SAMPLE_DENSITY, frame.moving != 0u);
    let visible = visible_point(pixel);
    let normal = normalize(cross(screen_tangent(pixel, vec2i(0, 1), depth), screen_tangent(pixel, vec2i(1, 0), depth)));
    var point = TrianglePoint(position_at(vec2f(pixel) + 0.5, view_depth_of(depth)), normal, visible.data, visible.root);
#if TERRAIN
    let cacheable = !is_mesh_root(point.root) && is_far_enough_to_cache(layer_cache.settings, point.position);
    var cell = CacheCell();
    if cacheable {
        sample_density = CACHED_SAMPLE_DENSITY;
        cell = cache_cell(layer_cache.settings, point.position);
        point.position += transfer_to_plane(cell.axis, cell.to_centre, normal, CELL_CENTRE_MIN_COSINE);
    }
#endif
    let hit = find_hit(point.position, point.data, point.root, camera_ray(point.position), true);
    let surface = hit_surface(hit);
    var s = sample_surface(point, hit, surface);
    var view_depth = max(dot(hit.position, frame.forward), frame.near);
#if TERRAIN
    if cacheable { // it is lit on its triangle, as it will be when it is found in the cache
        view_depth = view_depth_of(depth);
        s.shadow_bias_px = 0.0;
        if s.metallic == 0.0 && all(s.emission == vec3f(0.0)) {
            let relief = relief_range(hit.interaction.blend);
            insert_layers(cell, pack_cached_surface(CachedSurface(s.albedo, s.smoothness, s.normal, s.occlusion, s.base_normal, relief.y > relief.x), cell.noise));
        }
    }
#endif
    let texels = pack_gbuffer(s, view_depth);
    return GBufferTexels(select(bitcast<vec4u>(vec4f(view_value(ViewPoint(hit, surface, s)), view_depth)), texels.geometry, is_lit()), texels.material);
}
#else
fn resolve_position(pixel: vec2i, depth: f32) -> vec4u {
    let position = position_at(vec2f(pixel) + 0.5, view_depth_of(depth));
    let point = visible_point(pixel);
    let hit = find_hit(position, point.data, point.root, camera_ray(position), true);
    return bitcast<vec4u>(vec4f(hit.position, max(dot(hit.position, frame.forward), frame.near)));
}
#endif

@compute @workgroup_size(TILE_PIXELS)
fn resolve(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    var pixel = pixel_of_workgroup(workgroup.xy, thread);
    var texel = vec2u(pixel);
#if !POSITIONS_ONLY
    if is_lit() {
        pixel = batched_pixel(round_number.x, workgroup.xy, thread);
        texel = gbuffer_texel(workgroup.xy, thread);
    }
#endif
    let depth = depth_in_viewport(pixel);
    var geometry = vec4u(0u);
    if depth > 0.0 {
#if POSITIONS_ONLY
        geometry = resolve_position(pixel, depth);
#else
        let texels = resolve_pixel(pixel, depth);
        geometry = texels.geometry;
        if all(texel < textureDimensions(gbuffer_material)) {
            textureStore(gbuffer_material, texel, texels.material);
        }
#endif
    }
    if all(texel < textureDimensions(gbuffer_geometry)) {
        textureStore(gbuffer_geometry, texel, geometry);
    }
}
