// The baker's buffers. Positions are in metres from a point in the middle of the scene.
#import gpuscene/lightmap/warp

// What one dispatch works on.
struct Job {
    first: u32,
    count: u32,
    atlas: vec2u,
    aims: u32,  // where the table of bright texels starts in `lists`, or 0 if there are none
    seed: u32,
    is_final: u32, // else a gather notes where its rays land, and leaves out light that has bounced
    shadows: u32,
    // The lamp of a direct pass.
    position: vec3f, // or the direction toward it
    range: f32,      // 0 for a directional light
    color: vec3f,
    cone_scale: f32,
    axis: vec3f,
    cone_offset: f32,
}

struct Texel {
    position: vec3f, // just off the surface
    area: f32,
    normal: u32,
    plane: u32, // its triangle's normal
    place: u32, // in the atlas
    chart: u32,
}

// The light that leaves a texel.
struct Glow {
    source: vec3f,  // emission, and the sun's and the lamps' light on its first bounce
    chance: f32,    // that an aimed ray picks it, per square metre
    bounced: vec3f, // all else
    paint: u32,     // the root of its reflectance, and its alpha
}

// The light that a texel's rays have found.
struct Sum {
    light: vec3f,
    rays: u32,
    lean: vec3f, // their directions along the surface, times their luminance
    unused: u32,
}

struct Child {
    low: vec3f,
    reference: u32, // a node, or LEAF with the first triangle times 8 and their number
    high: vec3f,
    unused: u32,
}

// Its front is the side of cross(ab, ac).
struct Triangle {
    a: vec3f,
    flags: u32,
    ab: vec3f,
    chart: u32,
    ac: vec3f,
    behind: u32,    // from its front's texels to its back's, in two signed halves
    corners: vec3u, // within its rectangle of the atlas
    start: u32,     // of that
}

const TWO_SIDED = 1u;
const SOLID = 2u;       // two-sided, but its back is the inside of something
const SEE_THROUGH = 4u;
const GROUND = 8u;      // rays pass up through it, since the coarse terrain that is traced can bury an object
const FOCUSED = 16u;    // the warp is for it

const NO_TEXEL = 0xffffffffu;
const BORROWED = 0x80000000u; // an entry of `texel_at` that stands in for a missing or hidden texel
const ROUND = 8u;             // rays of a texel in one dispatch
const AIMS = 65536u;

@group(0) @binding(AT_JOB) var<uniform> job: Job;
@group(0) @binding(AT_FOCUS) var<uniform> focus: LightmapWarp;
@group(1) @binding(0) var<storage, read> nodes: array<array<Child, 2>>;
@group(1) @binding(1) var<storage, read> triangles: array<Triangle>;
@group(1) @binding(2) var<storage, read> texel_at: array<u32>; // for each place in the atlas
@group(1) @binding(3) var<storage, read> texels: array<Texel>;
@group(1) @binding(4) var<storage, read> lists: array<u32>;    // the texels to gather for, then those to aim at
@group(1) @binding(5) var<storage, read_write> glows: array<Glow>;
@group(1) @binding(6) var<storage, read_write> sums: array<Sum>;
@group(1) @binding(7) var<storage, read_write> landings: array<u32>; // the texel that each of a round's rays hit

fn halves_of(packed: u32) -> vec2u {
    return vec2u(packed & 0xffffu, packed >> 16u);
}

fn direction_of(packed: u32) -> vec3f {
    return normalize(unpack4x8snorm(packed).xyz);
}

fn reflectance_in(paint: u32) -> vec3f {
    let root = unpack4x8unorm(paint).rgb;
    return root * root;
}

// NO_TEXEL outside the atlas.
fn entry_at(place: vec2i) -> u32 {
    let within = min(vec2u(place), job.atlas - 1u);
    return select(NO_TEXEL, texel_at[within.y * job.atlas.x + within.x], all(within == vec2u(place)));
}
