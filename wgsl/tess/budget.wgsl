// Keeps the budget. A round tessellates at one scale of the tolerance, and its counts say whether another round is needed, and at what scale.
#import tess/buffers

// A copy of the last round's histograms: bisections, discards and splits.
var<workgroup> round_histograms: array<vec3u, IMPORTANCE_BINS>;

fn load_histogram_bin(bin: u32) {
    round_histograms[bin] = vec3u(atomicLoad(&tess_state.bisections[bin]), atomicLoad(&tess_state.discards[bin]), atomicLoad(&tess_state.splits[bin]));
}

// The most triangles, vertices and patches that a round may emit. Visible roots are drawn whatever the budget.
fn round_limits() -> vec3u {
    return vec3u(max(max(tess_view.budget, tess_state.emit_limit), atomicLoad(&tess_state.visible_roots)), tess_view.vertex_capacity, tess_view.patch_capacity);
}

// Predicted counts are raised by one part in this, since a mesh bisects its edges in another order at another scale.
const PREDICTION_MARGIN_DIVISOR = 48u;

// Returns the bin of the finest scale that is predicted to fit, among those coarser than the last round's.
// An edge is bisected at every scale below its importance, so sums from the top of the histograms give the counts at each scale.
fn finest_scale_that_fits() -> u32 {
    let roots = atomicLoad(&tess_state.visible_roots);
    let limits = round_limits();
    let tried_bin = tess_state.scale_bin;
    var sum = vec3u(0u, 0u, roots); // bisections, discards and patches
    var bin = IMPORTANCE_BINS;
    for (; bin > tried_bin + 1u; bin--) {
        sum += round_histograms[bin - 1u];
        // Triangles, vertices and patches. A patch has three vertices, and every bisection that is not a split adds one.
        let predicted = vec3u(roots + sum.x - sum.y, 2u * sum.z + roots + sum.x, sum.z);
        if any(predicted + predicted / PREDICTION_MARGIN_DIVISOR > limits) {
            break;
        }
    }
    return bin;
}

// If the scale remembered from the last run fills less than this fraction of the limits, the search starts again from scale 1.
const MIN_REMEMBERED_FILL = 0.6;
// Below this fraction, the next run tries one bin finer, which has about 9% more triangles.
const MAX_FILL_FOR_FINER_BIN = 0.88;

// Makes the last round's scale final if it fitted, and otherwise chooses the scale of this round.
fn choose_round_scale() {
    tess_state.rounds_begun++;
    if tess_state.rounds_begun == 1u {
        return; // begin_attempt chose it
    }
    let used = vec3u(atomicLoad(&tess_state.triangles), atomicLoad(&tess_state.vertices), atomicLoad(&tess_state.patches));
    let fills = vec3f(used) / vec3f(round_limits());
    let fill = max(fills.x, max(fills.y, fills.z));
    if any(used > round_limits()) {
        tess_state.scale_bin = finest_scale_that_fits();
    } else if tess_state.rounds_begun == 2u && tess_state.next_run_bin > 0u && fill < MIN_REMEMBERED_FILL {
        tess_state.scale_bin = 0u;
    } else {
        tess_state.scale_is_final = 1u;
        tess_state.next_run_bin = tess_state.scale_bin - u32(tess_state.scale_bin > 0u && fill < MAX_FILL_FOR_FINER_BIN);
    }
}
