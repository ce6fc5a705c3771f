// The bins and their counts, which are also the arguments of the hardware's draws.
#import render/raster/settings

// The arguments of an indexed indirect draw.
struct BinnedDraw {
    indices: atomic<u32>,
    instances: u32,
    first_index: u32,
    unused: array<u32, 2>,
}

struct Bins {
    draws: array<BinnedDraw, BINNED_DRAWS>, // by phase and depth bucket
    occluded: atomic<u32>,       // triangles, for the frame's statistics
    jobs: array<atomic<u32>, 2>, // of the first and the second phase
    wide: atomic<u32>,           // triangles too wide for the compute rasteriser
    extra_jobs: atomic<u32>,     // beyond one for each triangle
    clearing: array<u32, 4>,     // the arguments of a draw of clear_tiles, which is empty unless the first phase is void
    cutouts: array<atomic<u32>, 4>, // jobs of each phase: for one thread, and for a team
    zero: u32,
}

@group(0) @binding(AT_BINS) var<storage, read_write> bins: Bins;
// The hardware's indices grow from the start, and the jobs down from raster.jobs_end. The rest is for the jobs of cut-outs.
@group(0) @binding(AT_BINNED) var<storage, read_write> binned: array<u32>;

const TEAM_SIDE = 4u; // a team is a square of threads

// A cut-out's job is a triangle's number. Those of single threads grow up, and those of teams down from the end.
fn cutout_job_word(is_team: bool, index: u32) -> u32 {
    return select(raster.jobs_end + index, arrayLength(&binned) - 1u - index, is_team);
}
