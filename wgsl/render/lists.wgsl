// What render/sift leaves for others: triangles for the hardware, and jobs for teams of threads.
#import render/phase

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

@group(0) @binding(26) var<storage, read_write> lists: Lists;
@group(0) @binding(27) var<storage, read_write> listed: array<u32>; // indices for the hardware, and from the end the teams' jobs

const TEAM_SIDE = 4u;
const JOB_PIXELS = 256.0; // of a triangle's box, for one team. The longest job sets the time of them all

fn list_triangle(v: vec3u) {
    let at = select(0u, atomicLoad(&lists.draws[0].indices), phase() == 1u) + atomicAdd(&lists.draws[phase()].indices, 3u);
    listed[at] = v.x;
    listed[at + 1u] = v.y;
    listed[at + 2u] = v.z;
}

// A job is a triangle's number, above a code for one of 2^n parts of its rows: 2^n plus the part's number.
const JOB_BITS = 7u;

fn jobs_for(size: vec2f) -> u32 {
    return 1u << firstLeadingBit(clamp(u32(min(2.0 * size.x * size.y / JOB_PIXELS, size.y / f32(TEAM_SIDE))), 1u, 1u << (JOB_BITS - 1u)));
}

// A workgroup claims room for all its jobs at once. Counts go in pairs: triangles, and above them jobs.
var<workgroup> group_jobs: atomic<u32>;
var<workgroup> group_start: atomic<u32>;
var<workgroup> group_splits: atomic<u32>; // 1 if there is room for more jobs than triangles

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
            let splits = extra == 0u || atomicAdd(&lists.extra_jobs, extra) + extra <= SPARE_JOBS;
            var start = atomicAdd(&lists.shared_out[phase()], (counts & 0xffffu) + select(0u, extra, splits));
            if phase() == 1u { start += atomicLoad(&lists.shared_out[0]); }
            atomicStore(&group_splits, u32(splits));
            atomicStore(&group_start, start);
        }
    }
    workgroupBarrier();
    let splits = atomicLoad(&group_splits) == 1u;
    let parts = select(min(wanted, 1u), wanted, splits);
    let last = arrayLength(&listed) - 1u - atomicLoad(&group_start) - select(before & 0xffffu, before >> 16u, splits);
    for (var part = 0u; part < parts; part++) {
        listed[last - part] = ((first / 3u) << JOB_BITS) | (parts + part);
    }
}
