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

// The address of the finest visible page at a point, with its level above that.
fn directory_entry(inside: vec2u) -> u32 {
    return u32(textureLoad(terrain_directory, inside >> vec2u(terrain.fraction_bits + PAGE_BITS), 0).r);
}

// The finest visible page at a point that is no finer than a level.
fn page_at(inside: vec2u, level: u32) -> Page {
    let finest = directory_entry(inside);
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

// The two pages that make the surface at a point.
struct PageBlend {
    page: Page,
    parent: Page,
    weight: f32, // of the page
}

// It leaves out any page that is finer than a level.
fn page_blend(at: vec2u, level: u32) -> PageBlend {
    let inside = min(at, terrain_end() - 1u);
    let page = page_at(inside, level);
    let record = page_record(page.slot, 2u);
    return PageBlend(page, Page(slot_at(record.w), page.level + 1u), page_weight(page.level, record.xyz, inside));
}

// Interpolates the pages of a blend. If the page's own surface is known, it is passed in and only the parent is read.
fn interpolate_pages(blend: PageBlend, at: vec2u, known: vec3f, is_known: bool) -> vec3f {
    var surface = known;
    var page = Page(select(blend.page.slot, blend.parent.slot, is_known), blend.page.level + u32(is_known));
    var share = select(1.0, 1.0 - blend.weight, is_known);
    for (var remaining = u32(!is_known) + u32(blend.weight < 1.0); remaining > 0u; remaining--) {
        surface += (interpolate_page(page, at) - surface) * share;
        page = blend.parent;
        share = 1.0 - blend.weight;
    }
    return surface;
}

fn terrain_ground(at: vec2u) -> Ground {
    return make_ground(at, interpolate_pages(page_blend(at, 0u), at, vec3f(0.0), false));
}

// Most of the tessellator's corners lie on a sample of one page, and need no interpolation.
fn terrain_position(at: vec2u) -> vec3f {
    let blend = page_blend(at, 0u);
    let bits = vec2u(terrain.fraction_bits + blend.page.level);
    let cell = min(at, terrain_end() - 1u) >> bits;
    let sample = textureLoad(terrain_heights, blend.page.slot * PAGE_SAMPLES + (cell & vec2u(PAGE_CELLS - 1u)) + 1u, 0, 0).r;
    let is_on_sample = all((cell << bits) == at);
    let height = interpolate_pages(blend, at, vec3f(0.0, 0.0, select(0.0, above_eye(sample), is_on_sample)), is_on_sample).z;
    return vec3f(ground_from_eye(at), height).xzy;
}

// A pixel that is larger than a cell takes the slope of a coarser level, as from a mipmap. `slope` is that of terrain_ground.
fn filtered_slope(at: vec2u, slope: vec2f, pixel: f32) -> vec2f {
    let level = min(log2(max(pixel / cell_unit(), 1.0)), f32(terrain.top_level));
    var blend = page_blend(at, u32(level));
    // If the page is the finest, `slope` is already its blend with its parent.
    let is_finest = blend.page.level == (directory_entry(min(at, terrain_end() - 1u)) >> (2u * PAGE_SLOT_BITS));
    blend.weight = select(blend.weight, 1.0, is_finest) * saturate(f32(blend.parent.level) - level);
    return interpolate_pages(blend, at, select(vec3f(0.0), vec3f(slope * terrain.cell_size, 0.0), is_finest), is_finest).xy / terrain.cell_size;
}
