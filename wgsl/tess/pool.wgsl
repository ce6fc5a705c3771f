// The workgroup memory in which tess/dice cuts a batch.
#import tess/batches

// Vertices, as many as fit in 16 KiB with the rest. Factor 8 makes 66 on right triangles, and more on other shapes.
const POOL = 400u;

struct Born {
    position: vec3f,
    growth: u32, // with the pool's numbers for its two vertices
}

var<workgroup> pool: array<Born, POOL>;
var<workgroup> pool_at: array<vec2u, POOL>;
var<workgroup> pool_place: array<u32, POOL>; // from the top: its key, its patch in the batch, and LOCAL_BITS of its number there
var<workgroup> pieces: array<u32, POOL>;     // three numbers in the pool each: the stack, and from the end the finished triangles

// Counts go in pairs, in the low and the high half of a word.
const HIGH = 0x10000u;

// A piece's key is the middle of its share of 0 to HIGH, which each bisection halves. A vertex has that of the piece it cut.
// In the order of their keys, a patch's triangles are neighbours, as a vertex cache needs.
const SECOND_HALF = 0x80000000u; // of a piece

const NOWHERE = 0xffffffffu;

struct Member {
    firsts: vec2u, // of its vertices and triangles, within the batch; NOWHERE if all were culled
    root: u32,
    tag: u32,
    counts: atomic<u32>, // vertices and triangles
    young: atomic<u32>,  // and once that is stored, the triangles gathered
}

struct Progress {
    born: atomic<u32>,
    stacked: atomic<u32>,
    finished: atomic<u32>,
    counts: atomic<u32>, // vertices and triangles of the members that have any
    first_vertex: atomic<u32>, // of those, in the buffers
    first_triangle: atomic<u32>,
}

var<workgroup> members: array<Member, MOST_IN_BATCH>;
var<workgroup> progress: Progress;
var<workgroup> tallied: array<atomic<u32>, BINS>; // bisections, and triangles that vanished

fn halves_of(counts: u32) -> vec2u {
    return vec2u(counts % HIGH, counts / HIGH);
}

fn member_of(number: u32) -> u32 {
    return (pool_place[number] % HIGH) >> LOCAL_BITS;
}

fn piece_key(piece: u32) -> u32 {
    let cut = pool_place[unpack_local(piece & ~SECOND_HALF).z] / HIGH;
    let quarter = (cut & (~cut + 1u)) / 2u;
    return select(select(cut - quarter, cut + quarter, piece >= SECOND_HALF), HIGH / 2u, cut == 0u);
}

fn note_vertex(number: u32, corner: Corner, member: u32, local: u32, growth: vec3u) {
    pool[number] = Born(corner.position, pack_local(growth));
    pool_at[number] = corner.at;
    pool_place[number] = (member << LOCAL_BITS) | local;
}

fn corner_in_pool(number: u32) -> Corner {
    return Corner(pool_at[number], pool[number].position);
}
