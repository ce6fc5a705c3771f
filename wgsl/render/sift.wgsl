// Sift: a thread takes one triangle. It leaves it out if it is hidden, and rasterises it if it is tiny.
// Otherwise it lists it: for teams of threads if it is small, or else for the hardware.
//
// The first phase takes what the last frame's depths do not hide. That is only a guess, so the second tests the
// rest against what the first drew. The third writes the surface points of the triangles that won their pixels.
// The phases share their kernels, so that each finds the same depths to the bit.
#import render/pyramid
#import render/raster
#import tess/types

struct Listed {
    indices: atomic<u32>,
    instances: u32,
    first_index: u32,
    unused: array<u32, 2>,
}

struct Lists {
    draws: array<Listed, 2>, // of the first two phases
    hidden: atomic<u32>,
    shared_out: array<atomic<u32>, 2>, // jobs for teams, likewise
    wide: atomic<u32>,       // triangles too large for teams
    extra_jobs: atomic<u32>, // beyond one a triangle
}

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(14) var points: texture_storage_2d<rgba32float, write>;
@group(0) @binding(18) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(19) var<storage, read> indices: array<u32>;
@group(0) @binding(22) var<uniform> phase_number: vec4u;
@group(0) @binding(25) var<storage, read> offered: array<u32>; // the tessellator's draw
@group(0) @binding(26) var<storage, read_write> lists: Lists;
@group(0) @binding(27) var<storage, read_write> listed: array<u32>; // indices for the hardware, and from the end the teams' jobs

const NOTING = 2u;
const TINY_PX = 7.0;
const TEAM_SIDE = 4u;
const JOB_PIXELS = 256.0; // of a triangle's box, for one team. The longest job sets the time of them all

// Mesa's software adapter compiles this kernel again in every frame if it sees a branch on uniforms alone.
fn veiled(value: u32) -> u32 {
    return value + offered[2]; // the draw's first index, which is 0
}

fn phase() -> u32 {
    return veiled(phase_number.x);
}

fn computes() -> bool {
    return veiled(u32(frame.small_px)) != 0u;
}

// A triangle in the window. Pixels have their centres at whole numbers.
struct Projected {
    v: vec3u,
    x: vec3f,
    y: vec3f,
    depths: vec3f,
    w: vec3f,
    low: vec2f, // the pixels that it may cover
    high: vec2f,
    across: f32,
}

// Rows of x, y, z and w.
fn clip_corners(v: vec3u) -> mat4x3f {
    return transpose(mat3x4f(frame.clip_from_eye * vec4f(vertices[v.x].position, 1.0),
        frame.clip_from_eye * vec4f(vertices[v.y].position, 1.0), frame.clip_from_eye * vec4f(vertices[v.z].position, 1.0)));
}

fn project(v: vec3u, corners: mat4x3f) -> Projected {
    let w = corners[3];
    let x = (0.5 + 0.5 * corners[0] / w) * frame.size.x - 0.5;
    let y = (0.5 - 0.5 * corners[1] / w) * frame.size.y - 0.5;
    let least = vec2f(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - FRINGE;
    let most = vec2f(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + FRINGE;
    return Projected(v, x, y, corners[2] / w, w, max(ceil(least), vec2f(0.0)), min(floor(most), frame.size - 1.0), max(most.x - least.x, most.y - least.y));
}

fn is_front(p: Projected) -> bool {
    return (p.x.y - p.x.x) * (p.y.z - p.y.x) < (p.x.z - p.x.x) * (p.y.y - p.y.x);
}

fn triangle_at(first: u32) -> vec3u {
    return vec3u(indices[first], indices[first + 1u], indices[first + 2u]);
}

fn list_triangle(v: vec3u) {
    let at = select(0u, atomicLoad(&lists.draws[0].indices), phase() == 1u) + atomicAdd(&lists.draws[phase()].indices, 3u);
    listed[at] = v.x;
    listed[at + 1u] = v.y;
    listed[at + 2u] = v.z;
}

// A triangle's points: its first corner's data and root, and how the data changes toward the others.
struct CornerData {
    first: vec4f,
    to_second: vec3f,
    to_third: vec3f,
}

fn corner_data(v: vec3u) -> CornerData {
    let first = vertices[v.x].data;
    return CornerData(vec4f(first, f32(vertices[v.x].root)), vertices[v.y].data - first, vertices[v.z].data - first);
}

fn note_point(pixel: vec2u, c: CornerData, weights: vec3f) {
    let data = c.first.xyz + (c.to_second * weights.y + c.to_third * weights.z) / (weights.x + weights.y + weights.z);
    textureStore(points, pixel, vec4f(data, c.first.w));
}

// Draws one pixel in every `step`, along x and along y, from some offset.
fn fill(p: Projected, offset: vec2u, step: vec2u) {
    var corners: CornerData;
    if phase() == NOTING {
        corners = corner_data(p.v);
    }
    let front = is_front(p);
    let o = outline_of(select(p.x, p.x.xzy, front) - p.low.x, select(p.y, p.y.xzy, front) - p.low.y);
    let depths = select(p.depths, p.depths.xzy, front);
    for (var y = offset.y; f32(y) <= p.high.y - p.low.y; y += step.y) {
        let span = span_of(o, f32(y), p.high.x - p.low.x);
        for (var x = span.x + i32(offset.x); x <= span.y; x += i32(step.x)) {
            let weights = weights_at(o, vec2f(f32(x), f32(y)));
            if weights.w > FRINGE * FRINGE {
                continue;
            }
            let key = key_of(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = vec2u(p.low) + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            if phase() != NOTING {
                atomicMax(&nearest[at], key);
            } else {
                let drawn = key_of_drawn(textureLoad(drawn_depths, pixel, 0));
                if atomicMax(&nearest[at], key | NOTED) == key && key > drawn {
                    note_point(pixel, corners, max(select(weights.xyz, weights.xzy, front), vec3f(0.0)) / p.w);
                }
            }
        }
    }
}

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

// A job is a triangle's number, above a code for one of 2^n parts of its rows: 2^n plus the part's number.
const JOB_BITS = 7u;

fn jobs_for(size: vec2f) -> u32 {
    return 1u << firstLeadingBit(clamp(u32(min(2.0 * size.x * size.y / JOB_PIXELS, size.y / f32(TEAM_SIDE))), 1u, 1u << (JOB_BITS - 1u)));
}

// A workgroup claims room for all its jobs at once. Counts go in pairs: triangles, and above them jobs.
var<workgroup> group_jobs: atomic<u32>;
var<workgroup> group_start: u32;
var<workgroup> group_splits: bool; // there is room for more jobs than triangles

fn list_jobs(thread: u32, first: u32, wanted: u32) {
    var before = 0u;
    if wanted != 0u {
        before = atomicAdd(&group_jobs, 1u + (wanted << 16u));
    }
    workgroupBarrier();
    if thread == 0u {
        let counts = atomicExchange(&group_jobs, 0u);
        let extra = (counts >> 16u) - (counts & 0xffffu);
        if counts != 0u {
            group_splits = extra == 0u || atomicAdd(&lists.extra_jobs, extra) + extra <= SPARE_JOBS;
            group_start = atomicAdd(&lists.shared_out[phase()], (counts & 0xffffu) + select(0u, extra, group_splits));
            if phase() == 1u { group_start += atomicLoad(&lists.shared_out[0]); }
        }
    }
    workgroupBarrier();
    let parts = select(min(wanted, 1u), wanted, group_splits);
    let last = arrayLength(&listed) - 1u - group_start - select(before & 0xffffu, before >> 16u, group_splits);
    for (var part = 0u; part < parts; part++) {
        listed[last - part] = ((first / 3u) << JOB_BITS) | (parts + part);
    }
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
fn fill_in_teams(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let team = TEAM_SIDE * TEAM_SIDE;
    let early = atomicLoad(&lists.shared_out[0]);
    let end = early + atomicLoad(&lists.shared_out[1]);
    for (var i = select(0u, early, phase() == 1u) + id.x / team; i < end; i += groups.x * 64u / team) {
        let job = listed[arrayLength(&listed) - 1u - i];
        let v = triangle_at(3u * (job >> JOB_BITS));
        let code = max(job & ((1u << JOB_BITS) - 1u), 1u);
        let parts = 1u << firstLeadingBit(code);
        let offset = vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE + vec2u(0u, TEAM_SIDE * (code - parts));
        fill(project(v, clip_corners(v)), offset, TEAM_SIDE * vec2u(1u, parts));
    }
}
