// Moves a batch's depths to their slots in the pool, and leaves the rasteriser's buffers empty for the next. A workgroup takes a page.
#import render/shadow/batch
#import render/shadow/pages

@group(0) @binding(AT_BATCH_DEPTHS) var<storage, read_write> batch_depths: array<vec4u>;
@group(0) @binding(AT_SHADOW_PAGES_OUT) var shadow_pages_out: texture_storage_2d<rgba32uint, write>;

const STORE_THREADS = 64u;

@compute @workgroup_size(STORE_THREADS)
fn store_pages(@builtin(workgroup_id) page: vec3u, @builtin(local_invocation_index) thread: u32) {
    if page.x == 0u && thread == 0u {
        atomicStore(&jobs.count, 0u);
    }
    let corner = shadow_slot_corner(shadow_table[batch.first_slot_entry + page.x]);
    let texels = SHADOW_PAGE_TEXELS.x * SHADOW_PAGE_TEXELS.y;
    for (var i = thread; i < texels; i += STORE_THREADS) {
        var depths = batch_depths[page.x * texels + i];
        batch_depths[page.x * texels + i] = vec4u(0u);
        depths.w = select(depths.w, bitcast<u32>(batch.error * batch.budget_scale), i == texels - 1u);
        textureStore(shadow_pages_out, corner + vec2u(i % SHADOW_PAGE_TEXELS.x, i / SHADOW_PAGE_TEXELS.x), depths);
    }
}
