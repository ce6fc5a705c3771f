// One thread takes one triangle: it culls it, and then rasterises it if it is tiny, bins it for teams of threads if it is small,
// and otherwise bins it for the hardware.
//
// The first phase takes what the previous frame's Hi-Z does not occlude. That is only a guess, so the second phase tests the rest
// against what the first drew. The visibility phase goes over the compute rasteriser's triangles again, to write the visibility buffer
// where they won the depth test. All phases run the same kernels, because only the same code gives the same depths to the bit.
#import render/raster/bins
#import render/raster/hiz
#import render/raster/rasterise

// One thread rasterises a triangle up to this width. That is at most 64 pixels, which costs less than binning it.
const TINY_PX = 7.0;

// The camera has moved since the previous frame, so a triangle is tested against that frame's Hi-Z as if it were 8% nearer.
// This affects only speed: a triangle that is wrongly put off is drawn in the second phase.
const PREVIOUS_FRAME_NEARER = 0.92;
// A depth in the fringe is biased by up to 0.2%, so a triangle must be behind the Hi-Z by more than that.
const OCCLUSION_MARGIN = 1.002;

// Whether this phase takes a triangle with some bounding box in pixels and some nearest depth.
fn belongs_to_phase(low: vec2u, high: vec2u, depth: f32) -> bool {
    if prevent_folding(raster.occlusion_culling) == 0u {
        return phase() != SECOND_PHASE;
    }
    // The first phase tests the previous frame's final pyramid, the visibility phase the first phase's, and the second both.
    for (var pyramid = select(FINAL_HIZ, FIRST_PHASE_HIZ, phase() == VISIBILITY_PHASE); pyramid <= min(phase(), FIRST_PHASE_HIZ); pyramid++) {
        let nearer = select(depth_of(PREVIOUS_FRAME_NEARER * view_depth_of(depth)), 0.0, pyramid == FIRST_PHASE_HIZ);
        if !hiz_occludes(pyramid, low, high, max(nearer, OCCLUSION_MARGIN * depth)) {
            return pyramid == FIRST_PHASE_HIZ || phase() == FIRST_PHASE;
        }
    }
    if phase() == SECOND_PHASE {
        atomicAdd(&bins.occluded, 1u);
    }
    return false;
}

// Returns how many jobs the triangle needs, or 0 if it has been dealt with.
fn cull_and_bin_triangle(first_index: u32) -> u32 {
    let v = load_triangle(first_index);
    let clip = to_clip_space(v);
    let w = clip[3];
    if all(clip[0] > w) || all(clip[0] < -w) || all(clip[1] > w) || all(clip[1] < -w) || all(clip[2] > w) || all(clip[2] < vec3f(0.0)) {
        return 0u; // outside the frustum
    }
    var for_hardware = phase() == FIRST_PHASE; // stands for a triangle that needs clipping, which has no bounds on screen
    if all(clip[2] <= w) && all(clip[2] >= vec3f(0.0)) && all(w > vec3f(0.0)) {
        let t = to_screen(v, clip);
        if !all(t.low <= t.high) { // it lies between the pixels' centres
            if phase() == SECOND_PHASE { atomicAdd(&bins.occluded, 1u); }
            return 0u;
        }
        let wide = t.width > raster.max_width_px;
        // Extrapolating two barycentric coordinates into the fringe can bring a depth this near.
        let nearest = mix(max(t.depths.x, max(t.depths.y, t.depths.z)), min(t.depths.x, min(t.depths.y, t.depths.z)), -2.0 * MAX_EXTRAPOLATION);
        for_hardware = wide;
        if wide && uses_compute_raster() {
            // The hardware has so few triangles that a second draw would cost more than culling them saves.
            if phase() != FIRST_PHASE {
                return 0u;
            }
            for_hardware = atomicAdd(&bins.wide, 1u) < MAX_WIDE; // teams take any more
        } else if !belongs_to_phase(vec2u(t.low), vec2u(t.high), nearest) {
            return 0u;
        }
        if !for_hardware && (is_front_facing(t) || prevent_folding(raster.two_sided) != 0u) {
            if t.width <= TINY_PX {
                rasterise(t, vec2u(0u), vec2u(1u));
            } else if phase() != VISIBILITY_PHASE { // which reuses the earlier phases' jobs
                return job_count(t.high - t.low + 1.0);
            }
        }
    }
    if for_hardware && phase() != VISIBILITY_PHASE {
        bin_for_hardware(v);
    }
    return 0u;
}

// A thread takes several triangles only if there are more than one dispatch can hold.
@compute @workgroup_size(BINNING_THREADS)
fn cull_and_bin(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if group.x == 0u && thread == 0u && phase() != VISIBILITY_PHASE {
        bins.draws[phase()].instances = 1u;
        bins.draws[phase()].first_index = select(0u, atomicLoad(&bins.draws[0].indices), phase() == SECOND_PHASE);
    }
    for (var start = 3u * BINNING_THREADS * group.x; start < input_index_count(); start += 3u * BINNING_THREADS * MAX_WORKGROUPS) {
        let first_index = start + 3u * thread;
        var jobs = 0u;
        if first_index < input_index_count() {
            jobs = cull_and_bin_triangle(first_index);
        }
        if phase() != VISIBILITY_PHASE && uses_compute_raster() {
            bin_jobs(thread, first_index, jobs);
        }
    }
}

// A fixed number of teams take this phase's jobs in turn.
@compute @workgroup_size(BINNING_THREADS)
fn rasterise_in_teams(@builtin(global_invocation_id) id: vec3u) {
    let team_size = TEAM_SIDE * TEAM_SIDE;
    let first_phase_jobs = atomicLoad(&bins.jobs[0]);
    let end = first_phase_jobs + atomicLoad(&bins.jobs[1]);
    for (var i = select(0u, first_phase_jobs, phase() == SECOND_PHASE) + id.x / team_size; i < end; i += raster.team_workgroups * BINNING_THREADS / team_size) {
        let job = binned[arrayLength(&binned) - 1u - i];
        let v = load_triangle(3u * (job >> JOB_BITS));
        let code = max(job & ((1u << JOB_BITS) - 1u), 1u);
        let parts = 1u << firstLeadingBit(code);
        let offset = vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE + vec2u(0u, TEAM_SIDE * (code - parts));
        rasterise(to_screen(v, to_clip_space(v)), offset, TEAM_SIDE * vec2u(1u, parts));
    }
}
