// What the kernels that choose clusters are told, and the counts and lists that they pass on. The comment of package cut defines the terms.
#import render/patchtree/mask
#import render/patchtree/occlusion
#import tess/broadcast

struct CutSettings {
    toward: vec4f,  // the viewer, which is a light in a run of shadow casters: a position and 1, or a direction and 0
    wind: vec2f,    // its velocity in x and z, over 10 m/s
    times: vec2f,   // of this run and of the last, in seconds within WIND_PERIOD
    gust_phase: f32, // of the eye, in wavelengths
    tolerance: f32,  // the error allowed, in metres per metre of distance
    spacing_factor: f32, // the least that scatters are thinned by
    least_scale: f32,    // the factor by which the scene has raised the error already
    blocks: u32,
    first_row: u32, // of the drawn instances, among the vertices
    cells_row: u32, // these two are in object_table
    objects_row: u32,
    objects: u32,
    budget: u32,
    estimate_limit: u32, // of the triangles that a run goes through, in ESTIMATE_UNITs
    instance_load: f32,  // the shares of FULL_LOAD that an instance takes, and that each of its least triangles does
    triangle_load: f32,
    instance_capacity: u32,
    triangle_capacity: u32,
    padding: u32,
    lists: array<vec4u, CUT_LISTS>, // where each starts, and its capacity
}

struct CutState {
    settings: CutSettings,
    // The CPU resets the rest before a run.
    thinning: u32,    // the level that instances are thinned at
    first_level: u32, // no finer level is gone through
    level: u32,       // of the cut
    room: u32,        // the triangles that are left for the second phase
    counts: array<atomic<u32>, CUT_COUNTS>,
    // What is counted at a level is the sum of the entries above that level's.
    histogram: array<atomic<u32>, HISTOGRAM_ENTRIES>,
    items: array<vec2u>,
}

@group(0) @binding(AT_CUT) var<storage, read_write> cut: CutState;

// The lists. The first five counts are their lengths, which can exceed their capacities.
const BLOCKS = 0u;
const CELLS = 1u;
const CANDIDATES = 2u;
const PACKETS = 3u;
const QUEUES = 4u; // two, which the depths use by turns
const INSTANCES = 4u;
const LISTED_TRIANGLES = 5u;
const OVERFLOW_LEVEL = 6u; // no finer level is complete
const PUT_OFF = 7u;        // the least triangles of what the previous frame hid
const CLUSTERS_DRAWN = 8u;
const QUEUED = 9u; // plus the depth

const COARSEST = LEVELS - 1u;

// How many levels, from the finest, find an error too large. The argument is LEVELS_PER_OCTAVE times log2 of the error over what is allowed.
fn level_of(steps: f32) -> u32 {
    return u32(clamp(ceil(steps), 0.0, f32(COARSEST)));
}

fn steps_of(ratio: f32) -> f32 {
    return LEVELS_PER_OCTAVE * log2(max(ratio, 1e-30));
}

fn scale_of(level: u32) -> f32 {
    return exp2(f32(level) / LEVELS_PER_OCTAVE);
}

// In metres.
fn allowed_error(distance: f32) -> f32 {
    return cut.settings.tolerance * clamp(distance, tess_view.detail_range.x, tess_view.detail_range.y);
}

fn distance_to_box(centre: vec3f, reach: vec3f) -> f32 {
    return length(max(abs(centre - tess_view.detail_eye) - reach, vec3f(0.0)));
}

// Whether a box may be in the run's volume and under its mask.
fn box_is_wanted(centre: vec3f, reach: vec3f) -> bool {
    let b = Bounds(centre, centre, centre, reach);
    var wanted = in_frustum(b);
    if wanted {
        wanted = mask_coverage(b) > 0.0;
    }
    return wanted;
}

fn is_second_phase() -> bool {
    return this_step.stage == SECOND_STAGE;
}

// Whether a box may show against a Hi-Z pyramid.
fn may_show_in(pyramid: u32, centre: vec3f, reach: vec3f) -> bool {
    var shows = true;
    if run.occlusion != 0u {
        shows = box_may_show(centre, reach, pyramid, 0u, 1u);
    }
    return shows;
}

fn pyramid_of_phase() -> u32 {
    return select(FINAL_HIZ, FIRST_PHASE_HIZ, is_second_phase());
}

fn item_at(list: u32, index: u32) -> vec2u {
    return cut.items[cut.settings.lists[list].x + index];
}

// It reports whether there was room.
fn store_item(list: u32, index: u32, item: vec2u) -> bool {
    let span = cut.settings.lists[list];
    if index < span.y {
        cut.items[span.x + index] = item;
    }
    return index < span.y;
}

fn length_of(list: u32, count: u32) -> u32 {
    return min(atomicLoad(&cut.counts[count]), cut.settings.lists[list].y);
}

var<workgroup> group_asked: atomic<u32>;
var<workgroup> group_first: atomic<u32>;

// Adds each thread's amount to a count, with one global atomic, and returns the count before the thread's. All threads call this.
fn reserve(thread: u32, count: u32, amount: u32) -> u32 {
    let before = atomicAdd(&group_asked, amount);
    workgroupBarrier();
    if thread == 0u {
        let total = atomicExchange(&group_asked, 0u);
        if total != 0u {
            atomicStore(&group_first, atomicAdd(&cut.counts[count], total));
        }
    }
    workgroupBarrier();
    return atomicLoad(&group_first) + before;
}

// A fixed number of workgroups take a kernel's items in turn. This is the first of those that the workgroup has now.
var<private> next_item: u32;

// Whether the workgroup has any of some items left. A loop with barriers may end on it.
fn has_items(thread: u32, count: u32) -> bool {
    return broadcast_first(thread, u32(next_item < count)) != 0u;
}

var<workgroup> group_histogram: array<atomic<u32>, HISTOGRAM_ENTRIES>;

// Counts an amount at the levels from `first` up to `end`.
fn count_at_levels(first: u32, end: u32, amount: u32) {
    if first < end {
        atomicAdd(&group_histogram[end], amount);
    }
    if first < end && first > 0u {
        atomicSub(&group_histogram[first], amount);
    }
}

// All threads call this last.
fn flush_histogram(thread: u32) {
    workgroupBarrier();
    for (var i = thread + 1u; i <= LEVELS; i += CUT_THREADS) {
        let amount = atomicLoad(&group_histogram[i]);
        if amount != 0u {
            atomicAdd(&cut.histogram[i], amount);
        }
    }
}
