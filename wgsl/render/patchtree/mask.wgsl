// Culls by a mask: grids of cells in one parallel projection, whose set cells are where triangles are wanted.
#import render/patchtree/state
#import tess/types

// Of a distance from the eye: several times the rounding of single precision.
const MASK_ROUNDING = 1e-6;

// The least and the greatest coordinate of some bounds along an axis.
fn extent_along(b: Bounds, axis: vec3f) -> vec2f {
    let at = axis * mat3x3f(b.a, b.b, b.c);
    let reach = dot(abs(axis), b.reach + MASK_ROUNDING * (abs(b.a) + abs(b.b) + abs(b.c)));
    return vec2f(min(at.x, min(at.y, at.z)) - reach, max(at.x, max(at.y, at.z)) + reach);
}

// The share of the cells under some bounds that are set, summed over the grids. It is 0 only if none is, and 1 without a mask.
fn mask_coverage(b: Bounds) -> f32 {
    let across = extent_along(b, run.mask_axes[0].xyz);
    let up = extent_along(b, run.mask_axes[1].xyz);
    var coverage = f32(run.mask_counts.x == 0u);
    for (var i = 0u; i < run.mask_counts.x; i++) {
        let grid = run.mask_grids[i];
        let low = floor((vec2f(across.x, up.x) - grid.xy) * grid.zw - MASK_MARGIN);
        let high = floor((vec2f(across.y, up.y) - grid.xy) * grid.zw + MASK_MARGIN);
        let overlaps = all(high >= vec2f(0.0)) && all(low < vec2f(f32(MASK_SIDE)));
        let first = vec2u(clamp(low, vec2f(0.0), vec2f(f32(MASK_SIDE - 1u))));
        let last = min(vec2u(clamp(high, vec2f(0.0), vec2f(f32(MASK_SIDE)))), vec2u(MASK_SIDE - 1u));
        let columns = (0xffffffffu << first.x) & (0xffffffffu >> (31u - last.x));
        var cells = 0u;
        for (var y = first.y; y < select(0u, last.y + 1u, overlaps); y++) {
            let row = i * MASK_SIDE + y;
            let rows = run.mask_rows[row / 4u];
            let pair = select(rows.xy, rows.zw, (row & 2u) != 0u);
            cells += countOneBits(columns & select(pair.x, pair.y, (row & 1u) != 0u));
        }
        let size = min(high - low + 1.0, vec2f(1e15)); // so that the share is never rounded to 0
        coverage += select(0.0, f32(cells) / (size.x * size.y), cells > 0u);
    }
    return coverage;
}
