// The one operation of the tessellator: cut a patch in two through the middle of an edge.
#import tess/types
#import tess/view

struct Halves {
    first: Patch,
    second: Patch,
}

// In each half, ab is the side opposite the new corner.
fn bisect(p: Patch, edge: Edge) -> Halves {
    let t = turned(p, edge.side);
    return Halves(Patch(t.c, t.a, edge.middle, p.root), Patch(t.b, t.c, edge.middle, p.root));
}

// Whether an edge needs more segments than `left` was measured with. Its middle is then fully
// in place, which the corners of a patch must be: dicing knows nothing of where they came from.
fn exceeds(edge: Edge, left: f32, threshold: f32) -> bool {
    return left > threshold && edge.importance.x > threshold * edge.morph_span;
}

// Whether a patch is too large to dice.
fn must_part(edge: Edge) -> bool {
    return exceeds(edge, edge.importance.y, tess_threshold());
}

// An importance in bin b is above the threshold of bins up to b.
fn bin_of(importance: f32) -> u32 {
    return u32(clamp(log2(importance) * BINS_PER_OCTAVE, 0.0, f32(BINS - 1u)));
}

// Nothing is above the threshold of bin BINS.
fn threshold_of(bin: u32) -> f32 {
    return select(exp2(f32(bin) / BINS_PER_OCTAVE), 1e30, bin >= BINS);
}

fn tally_dropped(edge: Edge) {
    atomicAdd(&tess_state.dropped[bin_of(edge.importance.x)], 1u);
}

// Notes a bisection that turns one patch into two.
fn tally_parted(edge: Edge) {
    atomicAdd(&tess_state.grown[bin_of(edge.importance.x)], 1u);
    atomicAdd(&tess_state.parted[bin_of(edge.importance.y)], 1u);
}
