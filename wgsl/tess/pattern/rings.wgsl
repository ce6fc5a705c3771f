// The pattern of a triangle or a quad with edge and inside factors, in the concentric rings of Direct3D 11's tessellator.
//
// A pattern is a list of strips, and any strip can be computed without the others. A triangle is concentric rings of
// three strips each. A quad is one ring of four, around the rows of a grid. Only the outer ring depends on the edge factors.
#import tess/pattern/spacing

// Sides run counter-clockwise from the corner (0, 0), so side 0 is v = 0 and the last side is u = 0.
struct Pattern {
    sides: u32, // 0 if the patch is culled
    partitioning: u32,
    extent: u32,           // the length of its sides, in domain units
    factors: vec4u,        // clamped, by side
    segments: vec4u,       // by side
    inside_factors: vec2u, // along u and along v; a triangle has the same twice
    inside: vec2u,         // the segments of those factors, which are 1 only if the patch is not divided
}

// The factors are the bits of f32 values, with the edges in the order u = 0, v = 0, then w = 0 or u = 1, v = 1.
fn pattern_of(sides: u32, partitioning: u32, edges: vec4u, inside: vec2u, extent: u32) -> Pattern {
    let quad = sides == 4u;
    let bits = select(edges.yzxx, edges.yzwx, quad);
    if !(is_above_zero(bits.x) && is_above_zero(bits.y) && is_above_zero(bits.z) && is_above_zero(bits.w)) {
        return Pattern();
    }
    let factors = vec4u(clamped_factor(bits.x, partitioning), clamped_factor(bits.y, partitioning),
        clamped_factor(bits.z, partitioning), clamped_factor(bits.w, partitioning));
    let segments = vec4u(segments_of(factors.x, partitioning), segments_of(factors.y, partitioning),
        segments_of(factors.z, partitioning), select(0u, segments_of(factors.w, partitioning), quad));

    var inside_factors = vec2u(clamped_factor(inside.x, partitioning), clamped_factor(select(inside.x, inside.y, quad), partitioning));
    if any(factors != vec4u(FACTOR_ONE)) || any(inside_factors != vec2u(FACTOR_ONE)) {
        // The outer ring needs an inner one to be stitched to, so the inside factors become the partitioning's least above 1.
        inside_factors = max(inside_factors, vec2u(FACTOR_ONE + select(FACTOR_ONE, MIN_FACTOR_EXCESS, partitioning == PARTITION_ODD)));
    }
    return Pattern(sides, partitioning, extent, factors, segments, inside_factors,
        vec2u(segments_of(inside_factors.x, partitioning), segments_of(inside_factors.y, partitioning)));
}

fn boundary_points(p: Pattern) -> u32 {
    return p.segments.x + p.segments.y + p.segments.z + p.segments.w;
}

fn interior_points(p: Pattern) -> u32 {
    let k = p.inside;
    let in_rings = select(3u * k.x * (k.x - 2u) / 4u + 1u, 3u * (k.x - 1u) * (k.x - 1u) / 4u, (k.x & 1u) == 1u);
    return select(in_rings, (k.x - 1u) * (k.y - 1u), p.sides == 4u);
}

// By Euler's formula.
fn pattern_triangles(p: Pattern) -> u32 {
    return boundary_points(p) + 2u * interior_points(p) - 2u;
}

fn pattern_strips(p: Pattern) -> u32 {
    let k = p.inside;
    if p.sides == 3u {
        return 3u * (k.x / 2u) + (k.x & 1u);
    }
    return select(select(4u, k.y + 2u, k.x > 2u), 1u, k.x == 1u);
}

// Gives a row's points their local indices: that of point i is base + (offset + i * stride) % wrap.
// The boundary's points come first, and then a triangle's inner rings in turn, or a quad's grid row by row.
struct RowIndexing {
    base: u32,
    offset: u32,
    stride: u32, // may be negative, in two's complement
    wrap: u32,
}

// Points on a line parallel to a side, in that side's direction.
struct Row {
    spacing: Spacing,
    first: u32, // the point of the spacing at which the row starts
    segments: u32,
    side: u32,
    depth: u32, // how far in from the side it lies: the domain coordinate that is 0 on the side
    indexing: RowIndexing,
}

// Ring 0 is the boundary, and ring r is r segments of the inside spacing in from it.
fn pattern_row(p: Pattern, side: u32, ring: u32) -> Row {
    let boundary = boundary_points(p);
    let along = side & 1u;
    let spacing = spacing_of(select(p.inside_factors[along], p.factors[side], ring == 0u), p.partitioning, p.extent);
    if ring == 0u {
        let before = select(vec3u(0u), p.segments.xyz, vec3u(0u, 1u, 2u) < vec3u(side));
        return Row(spacing, 0u, spacing.segments, side, 0u, RowIndexing(0u, before.x + before.y + before.z, 1u, boundary));
    }
    let depth = spacing_point(spacing_of(p.inside_factors[1u - along], p.partitioning, p.extent), ring);
    if p.sides == 3u {
        // The depth is scaled by 2/3, because the centroid is a third of the way across where the spacing is at a half.
        // The centroid is always computed from side 0, since a third does not round alike from all three sides.
        let segments = spacing.segments - 2u * ring;
        let base = boundary + 3u * (ring - 1u) * (spacing.segments - ring);
        return Row(spacing, ring, segments, select(side, 0u, segments == 0u), depth / 3u * 2u,
            RowIndexing(base, side * segments, 1u, max(3u * segments, 1u)));
    }
    if p.inside.x == 1u { // the far side of an undivided quad
        return Row(spacing, 0u, 1u, side, depth, RowIndexing(0u, 3u, ~0u, boundary));
    }
    let grid = p.inside - 1u;
    let column = vec4u(0u, grid.x - ring, grid.x - 1u, ring - 1u);
    let line = vec4u(ring - 1u, 0u, grid.y - ring, grid.y - 1u);
    let stride = vec4u(1u, grid.x, ~0u, 0u - grid.x);
    return Row(spacing, 1u, spacing.segments - 2u, side, depth,
        RowIndexing(boundary, line[side] * grid.x + column[side], stride[side], grid.x * grid.y));
}

fn row_vertex_index(row: Row, index: u32) -> u32 {
    let n = row.indexing;
    return n.base + (n.offset + index * n.stride) % n.wrap;
}

// The (u, v) of a row's point, whose index is from 0 to row.segments.
fn row_point(p: Pattern, row: Row, index: u32) -> vec2u {
    let one = p.extent;
    let depth = row.depth;
    var along = spacing_point(row.spacing, row.first + index);
    if p.sides == 4u {
        let point = select(vec2u(along, depth), vec2u(one - depth, along), (row.side & 1u) == 1u);
        return select(point, one - point, row.side >= 2u);
    }
    // Points move in at right angles to the side, taking the triangle as equilateral. A ring's corners are computed
    // separately, so that both rows that share a corner round it alike.
    along = select(select(along - depth / 2u, one - 2u * depth, index == row.segments), depth, index == 0u);
    let rest = one - along - depth;
    return select(select(vec2u(along, depth), vec2u(rest, along), row.side == 1u), vec2u(depth, rest), row.side == 2u);
}

// The band between two rows. It has a triangle for each of their segments.
struct Strip {
    outer: Row,
    inner: Row,
    by_rank: bool, // its triangles are in the order of the segments' ranks, not of their positions
}

fn pattern_strip(p: Pattern, index: u32) -> Strip {
    var side = index % p.sides;
    var ring = index / p.sides;
    if p.sides == 4u && index >= 4u {
        // A row of the grid belongs to the nearer of sides 0 and 2, so that diagonals point to the centre.
        let row = index - 3u;
        side = select(2u, 0u, 2u * row < p.inside.y);
        ring = min(row, p.inside.y - 1u - row);
    }
    // A triangle with an odd inside count has one triangle at its centre: a side, and the corner where side 2 starts.
    let is_centre = p.sides == 3u && 2u * ring + 1u == p.inside.x;
    var inner = pattern_row(p, select(side, 2u, is_centre), select(ring + 1u, ring, is_centre));
    inner.segments = select(inner.segments, 0u, is_centre);
    // Where the rows have different factors, stitching by position would flip diagonals as their points slide.
    return Strip(pattern_row(p, side, ring), inner, ring == 0u && p.partitioning >= PARTITION_ODD);
}
