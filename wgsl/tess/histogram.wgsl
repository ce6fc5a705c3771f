// Histograms of a round's bisections by importance. From them, tess/budget predicts the counts at every coarser scale.
#import tess/view

// The budget therefore changes the scale in steps of 4.4%.
const IMPORTANCE_BINS_PER_OCTAVE = 16.0;

// A threshold that no importance exceeds.
const UNREACHABLE_THRESHOLD = 1e30;

// An importance in bin b is above the thresholds of the bins up to b.
fn importance_bin(importance: f32) -> u32 {
    return u32(clamp(log2(importance) * IMPORTANCE_BINS_PER_OCTAVE, 0.0, f32(IMPORTANCE_BINS - 1u)));
}

// The bin after the last stands for no bisection at all.
fn bin_threshold(bin: u32) -> f32 {
    return select(exp2(f32(bin) / IMPORTANCE_BINS_PER_OCTAVE), UNREACHABLE_THRESHOLD, bin >= IMPORTANCE_BINS);
}

// Counts a triangle that was discarded when its edge was to be bisected.
fn count_discard(edge: Edge) {
    atomicAdd(&tess_state.discards[importance_bin(edge.importance.x)], 1u);
}

// Counts a bisection that turns one patch into two. At scales between the edge's two importances it would be left to dicing.
fn count_split(edge: Edge) {
    atomicAdd(&tess_state.bisections[importance_bin(edge.importance.x)], 1u);
    atomicAdd(&tess_state.splits[importance_bin(edge.importance.y)], 1u);
}
