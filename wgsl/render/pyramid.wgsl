// Two depth pyramids: the farthest depth in each cell of 4, 8, 16 and 32 pixels. They are stored by tiles of 32.
#import render/frame

@group(0) @binding(24) var<storage, read_write> pyramids: array<f32>;

const LAST_FRAME = 0u;
const THIS_FRAME = 1u; // of what the first phase drew
const TILE_CELLS = 85u;

// Where a level starts within a tile.
fn level_start(level: u32) -> u32 {
    return TILE_CELLS - (TILE_CELLS >> (2u * level));
}

fn tile_start(which: u32, tile: vec2u) -> u32 {
    return ((tile.y * ((u32(frame.size.x) + 31u) / 32u) + tile.x) * 2u + which) * TILE_CELLS;
}

// Whether a pyramid has something nearer than a depth at every pixel from `low` to `high`.
fn is_covered(which: u32, low: vec2u, high: vec2u, depth: f32) -> bool {
    let across = max(high.x - low.x, high.y - low.y);
    let level = min(firstLeadingBit(across | 4u) - 2u, 3u);
    let first = low >> vec2u(level + 2u);
    let count = (high >> vec2u(level + 2u)) - first + 1u;
    let side = 8u >> level;
    var covered = count.x * count.y <= 64u; // more would take longer than they are likely to save
    for (var i = 0u; covered && i < count.x * count.y; i++) {
        let cell = first + vec2u(i % count.x, i / count.x);
        let within = cell & vec2u(side - 1u);
        covered = pyramids[tile_start(which, cell >> vec2u(3u - level)) + level_start(level) + within.y * side + within.x] > depth;
    }
    return covered;
}
