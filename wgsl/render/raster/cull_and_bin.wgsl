// One thread takes one triangle: it culls it, and then rasterises it if it is tiny, bins it for teams of threads if it is small,
// and otherwise bins it for the hardware.
//
// The first phase takes the tessellator's first list, which is what the previous frame did not hide. That is only a guess,
// so the second phase tests the second list against what the first drew. The visibility phase goes over the compute rasteriser's
// triangles again, to write the visibility buffer where they won the depth test. All phases run the same kernels,
// because only the same code gives the same depths to the bit.
//
// With CUTOUTS the scene has alpha and the compute rasteriser is on. The hardware then draws in both phases.
#import render/hiz/pyramid
#import render/raster/bins
#import render/raster/rasterise

// One thread rasterises a triangle up to this width. That is at most 64 pixels, which costs less than binning it.
const TINY_PX = 7.0;
// The hardware takes the cut-outs that are wider than this, since a team's job is not split.
const MAX_CUTOUT_PX = 40.0;

var<private> culled_count: u32;
var<workgroup> group_culled: atomic<u32>;

fn cull_and_bin_triangle(list: u32, number: u32) -> Binning {
    var b = Binning(number, load_triangle(number), false, 0u, 0u, 0u);
    let corners = triangle_corners(b.triangle);
    let has_alpha = CUTOUTS && b.triangle.alpha != ALPHA_NONE;
    b.bucket = select(0u, depth_bucket(corners[0], b.triangle.alpha, tree_output.first_octave), is_sorted() || has_alpha);
    let clip = to_clip_space(corners);
    let w = clip[3];
    if all(clip[0] > w) || all(clip[0] < -w) || all(clip[1] > w) || all(clip[1] < -w) || all(clip[2] > w) || all(clip[2] < vec3f(0.0)) {
        culled_count += raster.counts_missed;
        return b; // outside the frustum
    }
    // Beside the compute rasteriser the hardware has so few triangles that it usually draws only once.
    // The second list then has none that needs clipping.
    let hardware_draws = phase() == FIRST_PHASE || (phase() == SECOND_PHASE && prevent_folding(raster.draws_twice) != 0u);
    b.for_hardware = hardware_draws; // stands for a triangle that needs clipping, which has no bounds on screen
    if all(clip[2] <= w) && all(clip[2] >= vec3f(0.0)) && all(w > vec3f(0.0)) {
        b.for_hardware = false;
        let t = to_screen(number, clip);
        if !all(t.low <= t.high) { // it lies between the pixels' centres
            culled_count += raster.counts_missed;
            return b;
        }
        // Extrapolating two barycentric coordinates into the fringe can bring a depth this near.
        let nearest = mix(max(t.depths.x, max(t.depths.y, t.depths.z)), min(t.depths.x, min(t.depths.y, t.depths.z)), -2.0 * MAX_EXTRAPOLATION);
        if list == 1u {
            if hiz_occludes(FIRST_PHASE_HIZ, raster.hiz_columns, vec2u(t.low), vec2u(t.high), nearest) {
                culled_count++;
                return b;
            }
        }
#if CUTOUTS
        if has_alpha {
            b.for_hardware = hardware_draws && (b.triangle.alpha == ALPHA_OTHER || t.width > MAX_CUTOUT_PX);
            b.cutout = select(0u, 1u + u32(t.width > TINY_PX), hardware_draws && !b.for_hardware && is_front_facing(t));
            return b;
        }
#endif
        b.for_hardware = hardware_draws && t.width > raster.max_width_px;
        if b.for_hardware && uses_compute_raster() {
            b.for_hardware = atomicAdd(&bins.wide, 1u) < MAX_WIDE; // teams take any more
        }
        if !b.for_hardware && is_front_facing(t) {
            if t.width <= TINY_PX {
                rasterise(t, vec2u(0u), vec2u(1u));
            } else if phase() != VISIBILITY_PHASE { // which reuses the earlier phases' jobs
                b.jobs = job_count(t.high - t.low + 1.0);
            }
        }
    }
    return b;
}

// A fixed number of workgroups take this phase's triangles in turn.
@compute @workgroup_size(BINNING_THREADS)
fn cull_and_bin(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    load_phase();
    if group.x == 0u && thread < DEPTH_BUCKETS && phase() != VISIBILITY_PHASE {
        bins.draws[phase() * DEPTH_BUCKETS + thread].instances = 1u;
        bins.draws[phase() * DEPTH_BUCKETS + thread].first_index = first_index_of(thread);
    }
    // Barriers need conditions that are plainly uniform, which a private variable is not.
    let uniform_phase = prevent_folding(phase_number.x);
    let in_first = select(tree_output.listed[0], 0u, uniform_phase == SECOND_PHASE);
    let count = in_first + select(tree_output.listed[1], 0u, uniform_phase == FIRST_PHASE);
    var i = BINNING_THREADS * group.x + thread;
    for (var start = BINNING_THREADS * group.x; start < count; start += BINNING_THREADS * raster.binning_workgroups) {
        var b = Binning();
        if i < count {
            let list = u32(i >= in_first);
            b = cull_and_bin_triangle(list, triangle_number(list, i - list * in_first, arrayLength(&triangles)));
        }
        add_to_bins(thread, b);
        i += BINNING_THREADS * raster.binning_workgroups;
    }
    if culled_count != 0u && phase() != VISIBILITY_PHASE {
        atomicAdd(&group_culled, culled_count);
    }
    workgroupBarrier();
    if thread == 0u && atomicLoad(&group_culled) != 0u {
        atomicAdd(&bins.occluded, atomicLoad(&group_culled));
    }
}

// A fixed number of teams take this phase's jobs in turn.
@compute @workgroup_size(BINNING_THREADS)
fn rasterise_in_teams(@builtin(global_invocation_id) id: vec3u) {
    load_phase();
    let team_size = TEAM_SIDE * TEAM_SIDE;
    let first_phase_jobs = atomicLoad(&bins.jobs[0]);
    let end = first_phase_jobs + atomicLoad(&bins.jobs[1]);
    for (var i = select(0u, first_phase_jobs, phase() == SECOND_PHASE) + id.x / team_size; i < end; i += raster.team_workgroups * BINNING_THREADS / team_size) {
        let job = binned[raster.jobs_end - 1u - i];
        let code = max(job & ((1u << JOB_BITS) - 1u), 1u);
        let parts = 1u << firstLeadingBit(code);
        let offset = vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE + vec2u(0u, TEAM_SIDE * (code - parts));
        rasterise(to_screen(job >> JOB_BITS, to_clip_space(triangle_corners(load_triangle(job >> JOB_BITS)))), offset, TEAM_SIDE * vec2u(1u, parts));
    }
}
