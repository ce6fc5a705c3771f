// The tests that cull single triangles, from Wihlidal 2016, "Optimizing the Graphics Pipeline with Compute".
#import tess/view

// How far the rasteriser may move a vertex, in pixels: some keep only four fractional bits.
// A test that ignored this would sometimes remove the triangle that owns a pixel.
const RASTER_SNAP_PX = 0.0625;

fn clip_to_pixels(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * 0.5 + 0.5) * tess_view.viewport;
}

// Whether all three corners are outside one plane of the frustum.
fn is_outside_clip_volume(a: vec4f, b: vec4f, c: vec4f) -> bool {
    let x = vec3f(a.x, b.x, c.x);
    let y = vec3f(a.y, b.y, c.y);
    let w = vec3f(a.w, b.w, c.w);
    return all(x > w) || all(x < -w) || all(y > w) || all(y < -w) || all(w < vec3f(tess_view.near));
}

// Whether a triangle may show its front (x) and its back (y). One that is nearly edge on may show either, once its vertices are snapped.
fn possibly_visible_sides(pa: vec3f, pb: vec3f, pc: vec3f) -> vec2<bool> {
    let clip_a = tess_view.clip_from_eye * vec4f(pa, 1.0);
    let clip_b = tess_view.clip_from_eye * vec4f(pb, 1.0);
    let clip_c = tess_view.clip_from_eye * vec4f(pc, 1.0);
    let culling = tess_option(CULL_TRIANGLES);
    if culling && (is_outside_clip_volume(clip_a, clip_b, clip_c) || all(pa == pb) || all(pb == pc) || all(pc == pa)) {
        return vec2(false);
    }
    if min(clip_a.w, min(clip_b.w, clip_c.w)) < tess_view.near {
        return vec2(true); // it has no shape on screen until it is clipped
    }
    let a = clip_to_pixels(clip_a);
    let b = clip_to_pixels(clip_b);
    let c = clip_to_pixels(clip_c);
    let low = min(a, min(b, c)) - RASTER_SNAP_PX;
    let high = max(a, max(b, c)) + RASTER_SNAP_PX;
    if culling && any(round(low) == round(high)) {
        return vec2(false); // its bounding box holds no pixel's centre
    }
    let twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    let snap_error = 2.0 * RASTER_SNAP_PX * (high.x - low.x + high.y - low.y); // how much snapping can change twice_area
    return vec2(twice_area > -snap_error, twice_area < snap_error);
}

// Whether to draw a triangle's front (x) and its back (y), given its root's FACING_ constant.
fn sides_to_draw(a: vec3f, b: vec3f, c: vec3f, facing: u32) -> vec2<bool> {
    let sides = possibly_visible_sides(a, b, c);
    if tess_option(AS_MODELLED | EITHER_SIDE) {
        return vec2(any(sides) || tess_option(AS_MODELLED), false);
    }
    let test_facing = tess_option(CULL_BACKFACE) || facing == FACING_BOTH;
    return select(vec2(any(sides)), sides, test_facing) & vec2(facing != FACING_BACK, facing != FACING_FRONT);
}
