// Sift: a thread takes one triangle. It leaves it out if it is hidden, and rasterises it if it is tiny.
// Otherwise it lists it: for teams of threads if it is small, or else for the hardware.
//
// The first phase takes what the last frame's depths do not hide. That is only a guess, so the second tests the
// rest against what the first drew. The third writes the surface points of the triangles that won their pixels.
// The phases share their kernels, so that each finds the same depths to the bit.
#import render/fill
#import render/lists
#import render/pyramid

const TINY_PX = 7.0;

// Whether this phase takes a triangle that lies within some pixels, and no nearer than a depth.
fn is_due(low: vec2u, high: vec2u, depth: f32) -> bool {
    if veiled(frame.occludes) == 0u {
        return phase() != 1u;
    }
    // The first phase asks the last frame, the third this one, and the second both.
    for (var which = u32(phase() == NOTING); which <= min(phase(), THIS_FRAME); which++) {
        // The camera has moved since the last frame, so that one must hide it by a margin.
        let margin = select(depth_of(0.92 * ahead_of(depth)), 0.0, which == THIS_FRAME);
        if !is_covered(which, low, high, max(margin, 1.002 * depth)) {
            return which == THIS_FRAME || phase() == 0u;
        }
    }
    if phase() == 1u {
        atomicAdd(&lists.hidden, 1u);
    }
    return false;
}

// Returns how many jobs the triangle is for teams.
fn sift_triangle(first: u32) -> u32 {
    let v = triangle_at(first);
    let corners = clip_corners(v);
    let w = corners[3];
    if all(corners[0] > w) || all(corners[0] < -w) || all(corners[1] > w) || all(corners[1] < -w) || all(corners[2] > w) || all(corners[2] < vec3f(0.0)) {
        return 0u;
    }
    var large = phase() == 0u; // a triangle that needs clipping has no shape on screen yet
    if all(corners[2] <= w) && all(corners[2] >= vec3f(0.0)) && all(w > vec3f(0.0)) {
        let p = project(v, corners);
        if !all(p.low <= p.high) {
            if phase() == 1u { atomicAdd(&lists.hidden, 1u); } // it is left out all the same
            return 0u;
        }
        let wide = p.across > frame.small_px;
        let closest = mix(max(p.depths.x, max(p.depths.y, p.depths.z)), min(p.depths.x, min(p.depths.y, p.depths.z)), -2.0 * OVERREACH);
        large = wide;
        // Beside the compute rasteriser, the hardware has too little to do for a second pass to pay.
        if wide && computes() {
            if phase() != 0u {
                return 0u;
            }
            large = atomicAdd(&lists.wide, 1u) < MOST_WIDE; // teams take any more
        } else if !is_due(vec2u(p.low), vec2u(p.high), closest) {
            return 0u;
        }
        if !large && (is_front(p) || veiled(frame.either_side) != 0u) {
            if p.across <= TINY_PX {
                fill(p, vec2u(0u), vec2u(1u));
            } else if phase() != NOTING {
                return jobs_for(p.high - p.low + 1.0);
            }
        }
    }
    if large && phase() != NOTING {
        list_triangle(v);
    }
    return 0u;
}

@compute @workgroup_size(64)
fn sift(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if group.x == 0u && thread == 0u && phase() != NOTING {
        lists.draws[phase()].instances = 1u;
        lists.draws[phase()].first_index = select(0u, atomicLoad(&lists.draws[0].indices), phase() == 1u);
    }
    for (var start = 3u * 64u * group.x; start < offered[0]; start += 3u * 64u * 65535u) {
        let first = start + 3u * thread;
        var jobs = 0u;
        if first < offered[0] {
            jobs = sift_triangle(first);
        }
        if phase() != NOTING && computes() {
            list_jobs(thread, first, jobs);
        }
    }
}

@compute @workgroup_size(64)
fn fill_in_teams(@builtin(global_invocation_id) id: vec3u) {
    let team = TEAM_SIDE * TEAM_SIDE;
    let early = atomicLoad(&lists.shared_out[0]);
    let end = early + atomicLoad(&lists.shared_out[1]);
    for (var i = select(0u, early, phase() == 1u) + id.x / team; i < end; i += frame.fill_workgroups * 64u / team) {
        let job = listed[arrayLength(&listed) - 1u - i];
        let v = triangle_at(3u * (job >> JOB_BITS));
        let code = max(job & ((1u << JOB_BITS) - 1u), 1u);
        let parts = 1u << firstLeadingBit(code);
        let offset = vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE + vec2u(0u, TEAM_SIDE * (code - parts));
        fill(project(v, clip_corners(v)), offset, TEAM_SIDE * vec2u(1u, parts));
    }
}
