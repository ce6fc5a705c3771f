// Stitching: the order in which a strip's triangles take the segments of its two rows.
#import tess/pattern/rings

// Progress along the first half of a strip, which the second half mirrors. x is for the outer row and y for the inner.
struct Stitch {
    done: vec2u,  // segments that have their triangle
    ranks: vec2u, // a bit for the rank of each of the others
}

fn first_stitch(s: Strip) -> Stitch {
    // The segment of rank 0 spans the outer ring's own width, so the inner row lacks it.
    return Stitch(vec2u(0u), vec2u(s.outer.spacing.ranks, s.inner.spacing.ranks & ~1u));
}

// Advances by one segment, in the row whose next segment has the lower rank or the earlier midpoint.
fn next_stitch(s: Strip, current: Stitch) -> Stitch {
    let midpoints = 2u * (current.done + vec2u(s.outer.first, s.inner.first)) + 1u;
    let order = select(midpoints * vec2u(s.inner.spacing.segments, s.outer.spacing.segments), firstTrailingBit(current.ranks), s.by_rank);
    let unfinished = current.done < vec2u(s.outer.segments, s.inner.segments) / 2u;
    let outer = unfinished.x && (!unfinished.y || order.x < order.y);
    let advances = vec2(outer, !outer);
    return Stitch(current.done + vec2u(advances), select(current.ranks, current.ranks & (current.ranks - 1u), advances));
}
