// Makes a small budget count the triangles that are drawn, not those that are emitted.
//
// At a coarse level of detail, cull_triangles can remove most of what was emitted. If that leaves less than half of the budget,
// the view is tessellated again with a higher limit on emitted triangles. If the attempts run out while too many
// are drawn, the last one repeats a limit that is known to be low enough.
#import tess/begin_run

// A retry aims to draw this fraction of the budget. Anything from a half to all of it is accepted.
const RETRY_TARGET = 0.65;
// The fraction of triangles that survives culling grows with the detail, so the limit is raised by less than the shortfall:
// by this power of it. The value is empirical.
const RETRY_EXPONENT = 0.85;

// Runs between attempts. It either marks the run as finished, or begins an attempt with another limit.
@compute @workgroup_size(1)
fn plan_retry() {
    let drawn = atomicLoad(&draw.index_count) / 3u;
    let limit = max(tess_state.emit_limit, tess_view.budget);
    let too_many = drawn > tess_view.budget && limit > tess_view.budget;
    let too_few = 2u * drawn < tess_view.budget && tess_state.scale_bin > 0u && limit < tess_view.triangle_capacity;
    tess_state.attempts_made++;
    let next_is_last = tess_state.attempts_made == TESS_MAX_ATTEMPTS - 1u;
    if tess_state.run_is_finished != 0u || !(too_many || (too_few && !next_is_last)) {
        tess_state.run_is_finished = 1u;
        return;
    }
    if too_many { tess_state.limit_too_high = limit; } else { tess_state.limit_too_low = limit; }

    // Extrapolate until the limit is bracketed, and then take the bracket's geometric mean.
    var next_limit = f32(limit) * pow(RETRY_TARGET * f32(tess_view.budget) / f32(max(drawn, 1u)), RETRY_EXPONENT);
    if tess_state.limit_too_high != 0u {
        next_limit = sqrt(f32(tess_state.limit_too_low) * f32(tess_state.limit_too_high));
    }
    tess_state.emit_limit = select(u32(min(next_limit, f32(tess_view.triangle_capacity))), tess_state.limit_too_low, next_is_last);
    begin_attempt(0u);
}
