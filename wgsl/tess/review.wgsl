// Review: makes a small budget count triangles that are drawn.
//
// At a coarse level of detail, most triangles can be ones that culling then removes. If that leaves under
// half of the budget, the view is tessellated again with more. The last attempt repeats
// one that is known not to draw too many.
#import tess/begin

const AIM = 0.65; // of the budget

@compute @workgroup_size(1)
fn review() {
    let drawn = atomicLoad(&draw.index_count) / 3u;
    let allowed = max(tess_state.allowance, tess_view.budget);
    let too_many = drawn > tess_view.budget && allowed > tess_view.budget;
    let too_few = 2u * drawn < tess_view.budget && tess_state.bin > 0u && allowed < tess_view.triangle_room;
    tess_state.attempt++;
    let last = tess_state.attempt == ATTEMPTS - 1u;
    if tess_state.finished != 0u || !(too_many || (too_few && !last)) {
        tess_state.finished = 1u;
        return;
    }
    if too_many { tess_state.too_many = allowed; } else { tess_state.too_few = allowed; }

    // The share that is drawn grows with the detail, so the allowance need not grow in proportion.
    var wanted = f32(allowed) * pow(AIM * f32(tess_view.budget) / f32(max(drawn, 1u)), 0.85);
    if tess_state.too_many != 0u {
        wanted = sqrt(f32(tess_state.too_few) * f32(tess_state.too_many));
    }
    tess_state.allowance = select(u32(min(wanted, f32(tess_view.triangle_room))), tess_state.too_few, last);
    begin_attempt(0u);
}
