// The surface of a paged terrain. terrain/cache.go explains and fills its textures.
//
// terrain_heights has a slot for each page: 128x128 cells with a border of one sample. The directory names the finest
// page that is shown at each place. The top rows of terrain_pyramid have a record of three texels for each slot.
#import gpuscene/terrain/cells

const PAGE_BITS = 7u;
const SLOT_SIDE = 131u;

struct Page {
    slot: vec2u,
    level: u32,
}

fn slot_at(address: u32) -> vec2u {
    return vec2u(address & 63u, (address >> 6u) & 63u);
}

fn page_record(slot: vec2u, texel: u32) -> vec4u {
    return textureLoad(terrain_pyramid, vec2u(slot.x * 3u + texel, slot.y), 0, 0);
}

// The finest page at a point inside the terrain that is no finer than a level.
fn page_at(inside: vec2u, level: u32) -> Page {
    let finest = u32(textureLoad(terrain_directory, inside >> vec2u(terrain.fraction_bits + PAGE_BITS), 0).r);
    let above = page_record(slot_at(finest), level >> 3u);
    let pair = select(above.xy, above.zw, (level & 4u) != 0u);
    return Page(slot_at(select(pair.x, pair.y, (level & 2u) != 0u) >> ((level & 1u) * 16u)), max(finest >> 12u, level));
}

fn page_row(first: vec2u) -> vec4f {
    return vec4f(textureLoad(terrain_heights, first, 0, 0).r, textureLoad(terrain_heights, first + vec2u(1u, 0u), 0, 0).r,
        textureLoad(terrain_heights, first + vec2u(2u, 0u), 0, 0).r, textureLoad(terrain_heights, first + vec2u(3u, 0u), 0, 0).r);
}

// As cell_surface, with the slope per cell of level 0.
fn page_surface(page: Page, at: vec2u) -> vec3f {
    let bits = terrain.fraction_bits + page.level;
    let cell = min(at, terrain_end() - 1u) >> vec2u(bits);
    let first = page.slot * SLOT_SIDE + (cell & vec2u(127u));
    let rows = mat4x4f(page_row(first), page_row(first + vec2u(0u, 1u)), page_row(first + vec2u(0u, 2u)), page_row(first + vec2u(0u, 3u)));
    let surface = cell_surface(rows, vec2f(at - (cell << vec2u(bits))) / f32(1u << bits));
    return vec3f(surface.xy / f32(1u << page.level), surface.z);
}

// How much say a page has over its parent. Within a quarter of a page of a neighbour, it has no more than that one,
// so the pages on the two sides of a border agree there.
fn page_weight(level: u32, fades: vec3u, inside: vec2u) -> f32 {
    let side = 1u << (terrain.fraction_bits + PAGE_BITS + level);
    let within = vec2f(inside & vec2u(side - 1u)) / f32(side);
    let away = 4.0 * min(within, 1.0 - within);
    let own_row = unpack4x8unorm(fades.y);
    let next_row = unpack4x8unorm(select(fades.x, fades.z, within.y > 0.5));
    let beside = select(vec2f(own_row.x, next_row.x), vec2f(own_row.z, next_row.z), within.x > 0.5);
    return min(min(own_row.y, max(beside.x, away.x)), min(max(next_row.y, away.y), max(beside.y, max(away.x, away.y))));
}

// The surface with no detail finer than a level, which may lie between two.
fn paged_surface(at: vec2u, finest: f32) -> vec3f {
    let inside = min(at, terrain_end() - 1u);
    var page = page_at(inside, u32(finest));
    let record = page_record(page.slot, 2u);
    let weight = page_weight(page.level, record.xyz, inside) * saturate(f32(page.level + 1u) - finest);
    var surface = vec3f(0.0);
    var share = 1.0;
    for (var left = select(1u, 2u, weight < 1.0); left > 0u; left--) {
        surface += (page_surface(page, at) - surface) * share;
        page = Page(slot_at(record.w), page.level + 1u);
        share = 1.0 - weight;
    }
    return surface;
}

// `at` is on the terrain.
fn terrain_ground(at: vec2u) -> Ground {
    return ground_of(at, paged_surface(at, 0.0));
}

fn terrain_position(at: vec2u) -> vec3f {
    return terrain_ground(at).position;
}

// The slope as a pixel of some size sees it: its own where the pixel is within a cell, else that of a coarser level.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let level = min(log2(max(pixel / cell_unit(), 1.0)), f32(terrain.top_level));
    var seen = slope;
    for (var left = u32(level > 0.0); left > 0u; left--) {
        seen = paged_surface(at, level).xy / terrain.cell_size;
    }
    return seen;
}
