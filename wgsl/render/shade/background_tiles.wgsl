// Fills the pixels of deferred shading that show no surface.
#import render/shade/background
#import render/shade/output
#import render/shade/tile_lists

// In x, 0 for a blended layer, which has nothing behind it.
@group(0) @binding(AT_WITH_BACKGROUND) var<uniform> with_background: vec4u;

@compute @workgroup_size(TILE_PIXELS)
fn shade_background(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let pixel = listed_pixel(BACKGROUND_TILES, workgroup.xy, thread);
    if depth_in_viewport(pixel) == 0.0 {
        store_pixel(pixel, background_at(vec2f(pixel) + 0.5) * f32(with_background.x), 0.0);
    }
}
