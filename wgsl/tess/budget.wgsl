// The budget: each round tessellates at one scale of the tolerance, and its counts say whether another is needed.
#import tess/store

// A round's bisections, vanished triangles and new patches, by importance.
var<workgroup> tallies: array<vec3u, BINS>;

fn fetch_tally(bin: u32) {
    tallies[bin] = vec3u(atomicLoad(&tess_state.grown[bin]), atomicLoad(&tess_state.dropped[bin]), atomicLoad(&tess_state.parted[bin]));
}

// Triangles, vertices and patches. Root patches are drawn whatever the budget.
fn allowance() -> vec3u {
    return vec3u(max(max(tess_view.budget, tess_state.allowance), atomicLoad(&tess_state.roots)), tess_view.vertex_room, tess_view.patch_room);
}

// A bisection happens at every scale below its importance, so the tallies give the counts at all coarser
// scales at once. Returns the finest that fits, leaving a little, since
// a mesh bisects its edges in another order at another scale.
fn finest_scale_that_fits() -> u32 {
    let roots = atomicLoad(&tess_state.roots);
    let allowed = allowance();
    let tried = tess_state.bin;
    var sum = vec3u(0u, 0u, roots);
    var bin = BINS;
    for (; bin > tried + 1u; bin--) {
        sum += tallies[bin - 1u];
        // A patch has three vertices, and every bisection that makes no patch adds one.
        let needs = vec3u(roots + sum.x - sum.y, 2u * sum.z + roots + sum.x, sum.z);
        if any(needs + needs / 48u > allowed) {
            break;
        }
    }
    return bin;
}

// A scale that was remembered from the last frame is given up if it fills less than this of the budget.
const TOO_COARSE = 0.6;
// Under this, the next finer scale has room too: a bin is 9% more triangles.
const ROOM_FOR_FINER = 0.88;

// Settles on the last round's scale if it fits, and otherwise picks the next.
fn begin_round() {
    tess_state.rounds++;
    if tess_state.rounds == 1u {
        return;
    }
    let used = vec3u(atomicLoad(&tess_state.triangles), atomicLoad(&tess_state.vertices), atomicLoad(&tess_state.patches));
    let shares = vec3f(used) / vec3f(allowance());
    let fullness = max(shares.x, max(shares.y, shares.z));
    if any(used > allowance()) {
        tess_state.bin = finest_scale_that_fits();
    } else if tess_state.rounds == 2u && tess_state.next_bin > 0u && fullness < TOO_COARSE {
        tess_state.bin = 0u;
    } else {
        tess_state.settled = 1u;
        tess_state.next_bin = tess_state.bin - u32(tess_state.bin > 0u && fullness < ROOM_FOR_FINER);
    }
}
