// How shadow maps are stored.
//
// A map is cut into pages, which overlap so that the 4x4 taps of a filter are all in one. Texel i of page p has its centre
// at p * SHADOW_PAGE_STRIDE + i - 1. The pool is a texture with a slot for each page, in columns, and with four depths to a texel.
// A page's last row and column are spare, and the corner where they meet holds the error of its casters: a float, in lighting.pixel_scale's unit.

// An entry for each page of each map's window. Its low bits are the page's slot, or 0, which is a slot with no casters.
// From bit SHADOW_DRAWN_SHIFT on, it is one more than the page's index among those that this frame draws.
@group(0) @binding(AT_SHADOW_TABLE) var<storage, read> shadow_table: array<u32>;

const SHADOW_PAGE_TEXELS = vec2u(SHADOW_PAGE_SIDE / 4u, SHADOW_PAGE_SIDE); // of the pool

fn shadow_slot_corner(entry: u32) -> vec2u {
    let slot = entry & ((1u << SHADOW_DRAWN_SHIFT) - 1u);
    return vec2u(slot / SHADOW_POOL_ROWS, slot % SHADOW_POOL_ROWS) * SHADOW_PAGE_TEXELS;
}

// A depth is a count of steps toward the light. It is above 0, which is no caster, and any two differ by less than 2^31.
fn shadow_depth(steps: f32) -> u32 {
    return u32(i32(clamp(steps, -1e9, 1e9)) + (1i << 30u));
}
