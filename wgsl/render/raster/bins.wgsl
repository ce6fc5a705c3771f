// The bins that cull_and_bin fills: indices for the hardware, jobs for teams of threads, and jobs for rasterise_cutouts.
#import render/raster/bin_counts
#import render/raster/indices
#import render/raster/phase
#import render/patchtree/triangles

// The pixels of a bounding box for one job. A large triangle is split, because the dispatch lasts as long as its longest job.
const JOB_PIXELS = 256.0;

// A triangle is split into 2^n jobs, which take its rows in turn. A job is the triangle's number, above these bits of 2^n plus the job's number.
const JOB_BITS = 7u;

// Rounds to a power of two within a factor of two of the ideal, leaving each job at least a team's height of rows.
fn job_count(box_size: vec2f) -> u32 {
    return 1u << firstLeadingBit(clamp(u32(min(2.0 * box_size.x * box_size.y / JOB_PIXELS, box_size.y / f32(TEAM_SIDE))), 1u, 1u << (JOB_BITS - 1u)));
}

// Where the indices of one of this phase's draws start. Sorted draws have room for all the triangles of their buckets.
fn first_index_of(bucket: u32) -> u32 {
    var first = select(0u, atomicLoad(&bins.draws[bucket].indices), phase() == SECOND_PHASE && !is_sorted()) + select(0u, raster.alpha_indices, bucket > 0u);
    for (var i = 0u; i < select(0u, phase() * DEPTH_BUCKETS + bucket, is_sorted()); i++) {
        first += 3u * tree_output.buckets[i / DEPTH_BUCKETS][i % DEPTH_BUCKETS];
    }
    return first;
}

// What a thread has for the bins.
struct Binning {
    number: u32, // of its triangle
    triangle: Triangle,
    for_hardware: bool,
    bucket: u32,
    jobs: u32,
    cutout: u32, // 1 for the job of a cut-out, or 2 if that is for a team
}

// A workgroup reserves space with one global atomic for each draw, and one for its jobs.
var<workgroup> group_triangles: array<atomic<u32>, DEPTH_BUCKETS>;
var<workgroup> group_indices: array<atomic<u32>, DEPTH_BUCKETS>;
var<workgroup> group_counts: atomic<u32>; // triangles in the low half, and their jobs in the high half
var<workgroup> group_start: atomic<u32>;
var<workgroup> group_splits: atomic<u32>; // 0 if there is space for only one job a triangle
#if CUTOUTS
var<workgroup> group_cutouts: array<atomic<u32>, 2>;
var<workgroup> group_first_cutouts: array<atomic<u32>, 2>;

fn reserve_cutouts(which: u32) {
    let count = atomicExchange(&group_cutouts[which], 0u);
    if count != 0u {
        let earlier = select(0u, atomicLoad(&bins.cutouts[which]), phase() == SECOND_PHASE);
        atomicStore(&group_first_cutouts[which], earlier + atomicAdd(&bins.cutouts[2u * phase() + which], count));
    }
}
#endif

fn reserve_indices(bucket: u32) {
    let count = atomicExchange(&group_triangles[bucket], 0u);
    if count != 0u {
        atomicStore(&group_indices[bucket], first_index_of(bucket) + atomicAdd(&bins.draws[phase() * DEPTH_BUCKETS + bucket].indices, 3u * count));
    }
}

fn reserve_jobs() {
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

// Every thread of the workgroup must call this.
fn add_to_bins(thread: u32, b: Binning) {
    var before = 0u;
    if b.for_hardware {
        before = atomicAdd(&group_triangles[b.bucket], 1u);
    } else if b.jobs != 0u {
        before = atomicAdd(&group_counts, 1u + (b.jobs << 16u));
    }
#if CUTOUTS
    if b.cutout != 0u {
        before = atomicAdd(&group_cutouts[b.cutout - 1u], 1u);
    }
#endif
    workgroupBarrier();
    if thread < DEPTH_BUCKETS {
        reserve_indices(thread);
    } else if thread == DEPTH_BUCKETS {
        reserve_jobs();
    }
#if CUTOUTS
    if thread >= BINNING_THREADS - 2u {
        reserve_cutouts(thread % 2u);
    }
#endif
    workgroupBarrier();
#if CUTOUTS
    if b.cutout != 0u {
        binned[cutout_job_word(b.cutout == 2u, atomicLoad(&group_first_cutouts[b.cutout - 1u]) + before)] = b.number;
    }
#endif
    if b.for_hardware {
        let at = atomicLoad(&group_indices[b.bucket]) + 3u * before;
        let indices = hardware_indices(b.number, b.triangle);
        binned[at] = indices.x;
        binned[at + 1u] = indices.y;
        binned[at + 2u] = indices.z;
    }
    let splits = atomicLoad(&group_splits) == 1u;
    let jobs = select(min(b.jobs, 1u), b.jobs, splits);
    let last = raster.jobs_end - 1u - atomicLoad(&group_start) - select(before & 0xffffu, before >> 16u, splits);
    for (var job = 0u; job < jobs; job++) {
        binned[last - job] = (b.number << JOB_BITS) | (jobs + job);
    }
}
