// Shading works on tiles of 8x8 pixels, with a workgroup for each. A list of tiles is dispatched in rows of LIST_ROW workgroups.
#import render/frame
#import render/visibility/read

const TILE_PIXELS = 64u;

// A pixel as a word. A tile is known by its top left pixel.
fn pack_pixel(pixel: vec2u) -> u32 {
    return pixel.x | (pixel.y << 16u);
}

fn unpack_pixel(packed: u32) -> vec2i {
    return vec2i(vec2u(packed & 0xffffu, packed >> 16u));
}

// What a thread beyond the end of a list gets. It is outside every viewport.
const NO_PIXEL = 0x7fff7fffu;

// Threads take a tile's pixels in Morton order, so that those of a SIMD group are close together.
fn pixel_of_tile(tile: u32, thread: u32) -> vec2i {
    let bits = vec2u(thread, thread >> 1u);
    return unpack_pixel(tile) + vec2i((bits & vec2u(1u)) | ((bits >> vec2u(1u)) & vec2u(2u)) | ((bits >> vec2u(2u)) & vec2u(4u)));
}

// The same for a dispatch over the whole viewport.
fn pixel_of_workgroup(workgroup: vec2u, thread: u32) -> vec2i {
    return pixel_of_tile(pack_pixel(workgroup * PIXEL_GROUP_SIDE), thread);
}

fn in_viewport(pixel: vec2i) -> bool {
    return all(vec2f(pixel) < frame.size);
}

// It is 0 for the sky, and negative outside the viewport.
fn depth_in_viewport(pixel: vec2i) -> f32 {
    return select(-1.0, triangle_depth(min(pixel, vec2i(frame.size) - 1)), in_viewport(pixel));
}

// The arguments of the indirect dispatch over a list, and the list's length.
struct ListHead {
    columns: u32,
    rows: u32,
    layers: u32,
    count: u32,
}

// The same for the kernels that append to it.
struct GrowingListHead {
    columns: u32,
    rows: atomic<u32>,
    layers: u32,
    count: atomic<u32>,
}
