// The two bins that cull_and_bin fills: triangles for the hardware, and jobs for teams of threads.
#import render/raster/phase

// The arguments of an indexed indirect draw.
struct BinnedDraw {
    indices: atomic<u32>,
    instances: u32,
    first_index: u32,
    unused: array<u32, 2>,
}

struct Bins {
    draws: array<BinnedDraw, 2>, // of the first and the second phase
    occluded: atomic<u32>,       // triangles, for the frame's statistics
    jobs: array<atomic<u32>, 2>, // of the first and the second phase
    wide: atomic<u32>,           // triangles too wide for the compute rasteriser
    extra_jobs: atomic<u32>,     // beyond one for each triangle
}

@group(0) @binding(AT_BINS) var<storage, read_write> bins: Bins;
// The hardware's indices grow from the start, and the jobs from the end.
@group(0) @binding(AT_BINNED) var<storage, read_write> binned: array<u32>;

fn bin_for_hardware(v: vec3u) {
    let at = select(0u, atomicLoad(&bins.draws[0].indices), phase() == SECOND_PHASE) + atomicAdd(&bins.draws[phase()].indices, 3u);
    binned[at] = v.x;
    binned[at + 1u] = v.y;
    binned[at + 2u] = v.z;
}

const TEAM_SIDE = 4u; // a team is a square of threads
// The pixels of a bounding box for one job. A large triangle is split, because the dispatch lasts as long as its longest job.
const JOB_PIXELS = 256.0;

// A triangle is split into 2^n jobs, which take its rows in turn. A job is the triangle's number, above these bits of 2^n plus the job's number.
const JOB_BITS = 7u;

// Rounds to a power of two within a factor of two of the ideal, leaving each job at least a team's height of rows.
fn job_count(box_size: vec2f) -> u32 {
    return 1u << firstLeadingBit(clamp(u32(min(2.0 * box_size.x * box_size.y / JOB_PIXELS, box_size.y / f32(TEAM_SIDE))), 1u, 1u << (JOB_BITS - 1u)));
}

// A workgroup reserves space for all its jobs with one global atomic.
var<workgroup> group_counts: atomic<u32>; // triangles in the low half, and their jobs in the high half
var<workgroup> group_start: atomic<u32>;
var<workgroup> group_splits: atomic<u32>; // 0 if there is space for only one job a triangle

// Every thread of the workgroup must call this. `wanted` is 0 for a thread with nothing to add.
fn bin_jobs(thread: u32, first_index: u32, wanted: u32) {
    var before = 0u;
    if wanted != 0u {
        before = atomicAdd(&group_counts, 1u + (wanted << 16u));
    }
    workgroupBarrier();
    if thread == 0u {
        let counts = atomicExchange(&group_counts, 0u);
        let extra = (counts >> 16u) - (counts & 0xffffu);
        if counts != 0u {
            let splits = extra == 0u || atomicAdd(&bins.extra_jobs, extra) + extra <= MAX_EXTRA_JOBS;
            var start = atomicAdd(&bins.jobs[phase()], (counts & 0xffffu) + select(0u, extra, splits));
            if phase() == SECOND_PHASE { start += atomicLoad(&bins.jobs[0]); }
            atomicStore(&group_splits, u32(splits));
            atomicStore(&group_start, start);
        }
    }
    workgroupBarrier();
    let splits = atomicLoad(&group_splits) == 1u;
    let jobs = select(min(wanted, 1u), wanted, splits);
    let last = arrayLength(&binned) - 1u - atomicLoad(&group_start) - select(before & 0xffffu, before >> 16u, splits);
    for (var job = 0u; job < jobs; job++) {
        binned[last - job] = ((first_index / 3u) << JOB_BITS) | (jobs + job);
    }
}
