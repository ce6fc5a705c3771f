// Spacing: where a factor puts the points of a line. It is all integer arithmetic, so that
// every patch that has the line finds the same points, from either end.
#import tess/types

const PARTITION_INTEGER = 0u;
const PARTITION_POW2 = 1u;
const PARTITION_ODD = 2u;
const PARTITION_EVEN = 3u;

// A clamped factor has 16 fractional bits.
const FACTOR_ONE = 0x10000u;

// The least that two short segments add to a factor: too little to see, but their triangles have an area.
const NEWBORN = 4u;

// Factors arrive as the bits of an f32, since WGSL may assume that no float is NaN or infinite.
// Read as integers, the floats above zero keep their order, and all others lie outside them.
const BITS_OF_INFINITY = 0x7f800000u;

fn is_above_zero(bits: u32) -> bool {
    return bits != 0u && bits <= BITS_OF_INFINITY;
}

// Clamps a factor to its partition's range, and rounds it up unless the partition is fractional.
fn clamped_factor(bits: u32, partitioning: u32) -> u32 {
    let least = select(1.0f, 2.0f, partitioning == PARTITION_EVEN);
    let most = select(64.0f, 63.0f, partitioning == PARTITION_ODD);
    let clamped = bitcast<f32>(clamp(select(0u, bits, is_above_zero(bits)), bitcast<u32>(least), bitcast<u32>(most)));
    let whole = u32(ceil(clamped));
    if partitioning == PARTITION_INTEGER {
        return whole * FACTOR_ONE;
    }
    if partitioning == PARTITION_POW2 {
        return FACTOR_ONE << firstLeadingBit(2u * whole - 1u);
    }
    return u32(ceil(clamped * f32(FACTOR_ONE)));
}

fn segments_of(factor: u32, partitioning: u32) -> u32 {
    let whole = (factor + FACTOR_ONE - 1u) / FACTOR_ONE;
    return select(select(whole, whole | 1u, partitioning == PARTITION_ODD), whole + (whole & 1u), partitioning == PARTITION_EVEN);
}

// A line is two mirrored halves, with one more segment between them if the count is odd.
//
// A half has 32 seats, which its segments take in bit-reversed order as the factor grows. That keeps them evenly
// spread, and a segment keeps its seat for good, so whatever is decided by seats never changes abruptly.
struct Spacing {
    extent: u32,
    segments: u32,
    seats: u32,       // a bit for each one taken, from the line's end to its middle
    full: u32,        // the length of a segment
    youngest: u32,    // the short segment's place in its half,
    young_size: u32,  // and its length
}

// `extent` is the line's length, a power of two up to DOMAIN_ONE.
fn spacing_of(factor: u32, partitioning: u32, extent: u32) -> Spacing {
    let segments = segments_of(factor, partitioning);
    let old = max(segments, 2u) - 2u;
    let divisor = max(factor, old * FACTOR_ONE + NEWBORN);
    // extent * FACTOR_ONE / divisor, by long division in two steps of 8 bits.
    let rest = (extent % divisor) << 8u;
    let full = ((extent / divisor) << 16u) + ((rest / divisor) << 8u) + ((rest % divisor) << 8u) / divisor;

    var seats = 0u;
    var seat = 0u;
    for (var born = 0u; born < segments / 2u; born++) {
        seat = 1u << (reverseBits(born) >> 27u);
        seats |= seat;
    }
    return Spacing(extent, segments, seats, full, countOneBits(seats & (seat - 1u)), (extent - old * full) / 2u);
}

// The distance from the line's start to a point, counted from 0 to s.segments.
fn spacing_point(s: Spacing, index: u32) -> u32 {
    let steps = min(index, s.segments - index);
    let along = select(steps * s.full, (steps - 1u) * s.full + s.young_size, steps > s.youngest);
    return select(along, s.extent - along, steps != index);
}
