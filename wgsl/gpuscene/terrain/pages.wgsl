// The surface of a paged terrain, for ground.wgsl. The page cache in package gputerrain explains and fills its textures.
//
// terrain_heights is an atlas with a slot for each page, which holds its samples with a border of one. terrain_directory gives the
// finest visible page at each place. The top rows of terrain_pyramid hold a pageRecord for each slot:
// two texels with the addresses of the page's ancestors, and one with its neighbours' fades and its parent's address.
//
// A parameter named `inside` is a point in patch coordinates that is short of the east and south borders.
#import gpuscene/terrain/interpolation
#import gpuscene/terrain/pyramid

const PAGE_CELLS = 1u << PAGE_BITS;

struct Page {
    slot: vec2u, // its column and row in the atlases
    level: u32,  // 0 at full resolution
}

fn slot_at(address: u32) -> vec2u {
    return vec2u(address, address >> PAGE_SLOT_BITS) & vec2u((1u << PAGE_SLOT_BITS) - 1u);
}

fn page_record(slot: vec2u, texel: u32) -> vec4u {
    return textureLoad(terrain_pyramid, vec2u(slot.x * PAGE_RECORD_TEXELS + texel, slot.y), 0, 0);
}

// The finest visible page at a point that is no finer than a level.
fn page_at(inside: vec2u, level: u32) -> Page {
    let finest = u32(textureLoad(terrain_directory, inside >> vec2u(terrain.fraction_bits + PAGE_BITS), 0).r);
    let ancestors = page_record(slot_at(finest), level >> 3u); // eight 16-bit addresses
    let pair = select(ancestors.xy, ancestors.zw, (level & 4u) != 0u);
    return Page(slot_at(select(pair.x, pair.y, (level & 2u) != 0u) >> ((level & 1u) * 16u)), max(finest >> (2u * PAGE_SLOT_BITS), level));
}

fn page_row(first: vec2u) -> vec4f {
    return vec4f(textureLoad(terrain_heights, first, 0, 0).r, textureLoad(terrain_heights, first + vec2u(1u, 0u), 0, 0).r,
        textureLoad(terrain_heights, first + vec2u(2u, 0u), 0, 0).r, textureLoad(terrain_heights, first + vec2u(3u, 0u), 0, 0).r);
}

// Like interpolate_cell, for one page. The rise is per cell of level 0.
fn interpolate_page(page: Page, at: vec2u) -> vec3f {
    let bits = terrain.fraction_bits + page.level;
    let cell = min(at, terrain_end() - 1u) >> vec2u(bits);
    let first = page.slot * PAGE_SAMPLES + (cell & vec2u(PAGE_CELLS - 1u));
    let rows = mat4x4f(page_row(first), page_row(first + vec2u(0u, 1u)), page_row(first + vec2u(0u, 2u)), page_row(first + vec2u(0u, 3u)));
    let surface = interpolate_cell(rows, vec2f(at - (cell << vec2u(bits))) / f32(1u << bits));
    return vec3f(surface.xy / f32(1u << page.level), surface.z);
}

// The weight of a page in its blend with its parent. `fades` has a word for each row of the 3x3 pages around it.
// Over the last PAGE_FADE_CELLS before a neighbour, the weight falls to that neighbour's fade, so that both pages agree on their border.
fn page_weight(level: u32, fades: vec3u, inside: vec2u) -> f32 {
    let side = 1u << (terrain.fraction_bits + PAGE_BITS + level);
    let uv = vec2f(inside & vec2u(side - 1u)) / f32(side);
    let ramp = f32(PAGE_CELLS / PAGE_FADE_CELLS) * min(uv, 1.0 - uv); // 0 at the nearer border
    let own_row = unpack4x8unorm(fades.y);
    let next_row = unpack4x8unorm(select(fades.x, fades.z, uv.y > 0.5));
    let beside = select(vec2f(own_row.x, next_row.x), vec2f(own_row.z, next_row.z), uv.x > 0.5);
    return min(min(own_row.y, max(beside.x, ramp.x)), min(max(next_row.y, ramp.y), max(beside.y, max(ramp.x, ramp.y))));
}

// Blends a page with its parent, and leaves out any detail that is finer than min_level, which may be fractional.
fn interpolate_pages(at: vec2u, min_level: f32) -> vec3f {
    let inside = min(at, terrain_end() - 1u);
    var page = page_at(inside, u32(min_level));
    let record = page_record(page.slot, 2u);
    let weight = page_weight(page.level, record.xyz, inside) * saturate(f32(page.level + 1u) - min_level);
    var surface = vec3f(0.0);
    var share = 1.0;
    for (var remaining = select(1u, 2u, weight < 1.0); remaining > 0u; remaining--) {
        surface += (interpolate_page(page, at) - surface) * share;
        page = Page(slot_at(record.w), page.level + 1u);
        share = 1.0 - weight;
    }
    return surface;
}

fn terrain_ground(at: vec2u) -> Ground {
    return make_ground(at, interpolate_pages(at, 0.0));
}

fn terrain_position(at: vec2u) -> vec3f {
    return terrain_ground(at).position;
}

// A pixel that is larger than a cell takes the slope of a coarser level, as from a mipmap.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let level = min(log2(max(pixel / cell_unit(), 1.0)), f32(terrain.top_level));
    var filtered = slope;
    // A loop that runs at most once, since a software adapter runs both sides of an `if`.
    for (var remaining = u32(level > 0.0); remaining > 0u; remaining--) {
        filtered = interpolate_pages(at, level).xy / terrain.cell_size;
    }
    return filtered;
}
