// The hierarchy over instances. A cell has up to CUT_THREADS of them, and a block as many cells: of objects that are neighbours,
// or a square of a scatter's grid at some level. An item of either list has a column and a row, below a level and a scatter.
#import gpuscene/cluster/objects
#import gpuscene/mesh/instance
#import render/cut/state
#if SCATTER
#import gpuscene/scatter/places
#endif

const CELL_SIDE = 8u;
const PLACE_MASK = (1u << PLACE_BITS) - 1u;

fn is_of_objects(item: vec2u) -> bool {
    return !SCATTER || item.y >> PLACE_BITS == OF_OBJECTS;
}

// The item for a thread's part of a block, or the place of a thread's part of a cell. Objects have only a column.
fn part_of(item: vec2u, thread: u32) -> vec2u {
    let place = item & vec2u(PLACE_MASK);
    return select(place * CELL_SIDE + vec2u(thread, thread / CELL_SIDE) % CELL_SIDE, vec2u(place.x * CUT_THREADS + thread, 0u), is_of_objects(item));
}

// Instances are thinned as in Cook et al. 2007: each has a rank from 0 to 1, and those below some share remain and grow.
// That share falls with the square of the distance. It is 1 where an object's radius, or a scatter's spacing, is this many allowed errors.
const THINNED_RADIUS = 0.5;

// A rank within this part of the share fades, so that nothing pops.
const THINNING_FADE = 0.25;

// The factor of an instance's area, which keeps the mean over all ranks at 1.
fn thinned_area(share: f32, rank: f32) -> f32 {
    let kept = saturate(((1.0 + THINNING_FADE) * share - rank) / (2.0 * THINNING_FADE * share));
    let missing = max(1.0 - (1.0 - THINNING_FADE) * share, 0.0);
    let mean = select(1.0 - missing * missing / (4.0 * THINNING_FADE * share), share, (1.0 + THINNING_FADE) * share < 1.0);
    return select(kept / mean, 1.0, missing == 0.0);
}

#if SCATTER
// The square root of the share of a scatter that remains at some distance, at the finest level of detail.
fn scatter_root_share(s: Scatter, distance: f32) -> f32 {
    return s.metres / (THINNED_SPACING * cut.settings.spacing_factor * allowed_error(distance));
}

// The copies that a level of the grid has, and no higher one, have ranks from this to 4^-level.
fn least_rank(s: Scatter, level: u32) -> f32 {
    return select(exp2(-2.0 * f32(level + 1u)), 0.0, level == s.top_level);
}
#endif
