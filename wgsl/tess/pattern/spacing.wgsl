// Where a tessellation factor puts the points of one line, under Direct3D 11's four partitionings. The fractional ones
// come from Moreton 2001. It is all integer arithmetic, so every patch that shares a line finds the same points, from either end.
#import tess/types

// A clamped factor is fixed point, with 16 fractional bits.
const FACTOR_ONE = 0x10000u;

// The least that a line's two short segments add to its factor, in that fixed point: too little to see, but enough to give their triangles an area.
const MIN_FACTOR_EXCESS = 4u;

// Factors arrive as the bits of an f32, since WGSL may assume that no float is NaN or infinite.
// Read as integers, the floats above zero keep their order, and all others lie outside their range.
const BITS_OF_INFINITY = 0x7f800000u;

fn is_above_zero(bits: u32) -> bool {
    return bits != 0u && bits <= BITS_OF_INFINITY;
}

// Clamps a factor to its partitioning's range and converts it to fixed point. Unless the partitioning is fractional, it is rounded up.
fn clamped_factor(bits: u32, partitioning: u32) -> u32 {
    let min_factor = select(1.0f, 2.0f, partitioning == PARTITION_EVEN);
    let max_factor = select(MAX_PATTERN_FACTOR, MAX_ODD_PATTERN_FACTOR, partitioning == PARTITION_ODD);
    let clamped = bitcast<f32>(clamp(select(0u, bits, is_above_zero(bits)), bitcast<u32>(min_factor), bitcast<u32>(max_factor)));
    let whole = u32(ceil(clamped));
    if partitioning == PARTITION_INTEGER {
        return whole * FACTOR_ONE;
    }
    if partitioning == PARTITION_POW2 {
        return FACTOR_ONE << firstLeadingBit(2u * whole - 1u);
    }
    return u32(ceil(clamped * f32(FACTOR_ONE)));
}

// The number of segments of a line with a clamped factor.
fn segments_of(factor: u32, partitioning: u32) -> u32 {
    let whole = (factor + FACTOR_ONE - 1u) / FACTOR_ONE;
    return select(select(whole, whole | 1u, partitioning == PARTITION_ODD), whole + (whole & 1u), partitioning == PARTITION_EVEN);
}

// Each half of a line has up to 2^5 segments.
const SEGMENT_RANK_BITS = 5u;

// A line is two mirrored halves, with one more segment between them if the count is odd. The newest segment of each half is the short one.
//
// Each segment of a half has a rank from 0 to 31, and they lie in the order of their ranks. As the factor grows, new segments take
// the ranks in bit-reversed order (0, 16, 8, 24...), which spreads them evenly. A segment never changes its rank,
// so whatever is decided by ranks is continuous in the factor.
struct Spacing {
    extent: u32, // the line's length, in domain units
    segments: u32,
    ranks: u32,        // a bit for each rank in use, from the line's end to its middle
    full_length: u32,  // of every segment but the short ones
    short_index: u32,  // the short segment's position in its half
    short_length: u32,
}

// `factor` is clamped, and `extent` is a power of two up to DOMAIN_ONE.
fn spacing_of(factor: u32, partitioning: u32, extent: u32) -> Spacing {
    let segments = segments_of(factor, partitioning);
    let full_segments = max(segments, 2u) - 2u;
    let divisor = max(factor, full_segments * FACTOR_ONE + MIN_FACTOR_EXCESS);
    // extent * FACTOR_ONE / divisor, by long division in two steps of 8 bits, so that nothing overflows.
    let remainder = (extent % divisor) << 8u;
    let full_length = ((extent / divisor) << 16u) + ((remainder / divisor) << 8u) + ((remainder % divisor) << 8u) / divisor;

    var ranks = 0u;
    var newest = 0u;
    for (var i = 0u; i < segments / 2u; i++) {
        newest = 1u << (reverseBits(i) >> (32u - SEGMENT_RANK_BITS));
        ranks |= newest;
    }
    return Spacing(extent, segments, ranks, full_length, countOneBits(ranks & (newest - 1u)), (extent - full_segments * full_length) / 2u);
}

// The distance from the line's start to a point, whose index is from 0 to s.segments.
fn spacing_point(s: Spacing, index: u32) -> u32 {
    let steps = min(index, s.segments - index); // from the nearer end
    let along = select(steps * s.full_length, (steps - 1u) * s.full_length + s.short_length, steps > s.short_index);
    return select(along, s.extent - along, steps != index);
}
