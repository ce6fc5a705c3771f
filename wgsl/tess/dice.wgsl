// Dice: a workgroup bisects a batch of patches until no edge asks for more.
//
// Its threads share one stack of pieces, so a large patch holds none of them up. The output needs a place in
// the buffers, which takes a count, so it stays in workgroup memory until then. A batch that does not fit is done in parts.
#import tess/agree
#import tess/batches
#import tess/bisect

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
    firsts: vec2u,       // of those, in the buffers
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

fn growth_of(edge: Edge, ends: vec2u) -> vec3u {
    var share = saturate((edge.importance.x / tess_threshold() - 1.0) / (edge.morph_span - 1.0));
    if edge.origin == FROM_NOWHERE || !tess_option(MORPH) {
        share = 1.0;
    }
    return vec3u(select(ends.x, ends.y, edge.origin == FROM_END), select(ends.y, ends.x, edge.origin == FROM_START), u32(share * f32(FULLY_GROWN)));
}

fn push_piece(piece: u32) {
    pieces[atomicAdd(&progress.stacked, 1u)] = piece;
}

fn visit(piece: u32) {
    let corners = unpack_local(piece & ~SECOND_HALF);
    let member = member_of(corners.x);
    let p = Patch(corner_in_pool(corners.x), corner_in_pool(corners.y), corner_in_pool(corners.z), members[member].root);
    let edge = source_edge(p);
    var number = POOL;
    if edge.importance.x > tess_threshold() {
        if !in_frustum(edge.bounds) {
            atomicAdd(&tallied[bin_of(edge.importance.x)], HIGH);
            return;
        }
        number = atomicAdd(&progress.born, 1u);
    }
    if number >= POOL {
        atomicAdd(&members[member].counts, HIGH);
        pieces[POOL - 1u - atomicAdd(&progress.finished, 1u)] = piece;
        return;
    }
    let v = select(select(corners, corners.yzx, edge.side == 1u), corners.zxy, edge.side == 2u);
    let local = atomicAdd(&members[member].counts, 1u) % HIGH;
    let growth = growth_of(edge, v.xy);
    note_vertex(number, edge.middle, member, local, growth);
    pool_place[number] |= piece_key(piece) * HIGH;
    if growth.z != FULLY_GROWN {
        atomicOr(&members[member].young, young_bit(local));
    }
    let halves = bisect(p, edge);
    let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
    atomicAdd(&tallied[bin_of(edge.importance.x)], select(1u + HIGH, 1u, all(keeps)));
    if keeps.x { push_piece(pack_local(vec3u(v.z, v.x, number))); }
    if keeps.y { push_piece(pack_local(vec3u(v.y, v.z, number)) | SECOND_HALF); }
}

fn admit(thread: u32, batch: Batch) {
    if thread < batch.count {
        let p = load_patch(batch.first + thread);
        let in_place = vec3u(0u, 0u, FULLY_GROWN);
        note_vertex(3u * thread, p.a, thread, 0u, in_place);
        note_vertex(3u * thread + 1u, p.b, thread, 1u, in_place);
        note_vertex(3u * thread + 2u, p.c, thread, 2u, in_place);
        pieces[thread] = pack_local(3u * thread + vec3u(0u, 1u, 2u));
        members[thread].root = p.root;
        members[thread].tag = tag_of(p);
        atomicStore(&members[thread].counts, 3u);
        atomicStore(&members[thread].young, 0u);
    }
    if thread == 0u {
        atomicStore(&progress.born, 3u * batch.count);
        atomicStore(&progress.finished, 0u);
        atomicStore(&progress.counts, 0u);
    }
}

const OVERFLOWED = 0xffffffffu;

// Reports whether the batch fitted. One patch always does: it is cut no further once the pool is full.
fn bisect_batch(thread: u32, count: u32) -> bool {
    var stacked = count;
    for (var step = 0u; step < 2u * POOL && stacked != 0u && stacked != OVERFLOWED; step++) {
        workgroupBarrier();
        let taken = min(stacked, DICERS);
        let piece = pieces[stacked - taken + min(thread, taken - 1u)];
        if thread == 0u {
            atomicStore(&progress.stacked, stacked - taken);
        }
        workgroupBarrier();
        for (var i = 0u; i < u32(thread < taken); i++) {
            visit(piece);
        }
        workgroupBarrier();
        if thread == 0u {
            broadcast = select(atomicLoad(&progress.stacked), OVERFLOWED, count > 1u && atomicLoad(&progress.born) > POOL);
        }
        stacked = workgroupUniformLoad(&broadcast);
    }
    return stacked == 0u;
}

// Takes room for a batch's output. Without room it gets none, and the budget calls for another round.
fn claim_room(thread: u32, batch: Batch) -> bool {
    var counts = 0u;
    if thread < batch.count {
        counts = atomicLoad(&members[thread].counts);
        counts = select(counts, 0u, counts < HIGH);
        members[thread].firsts = select(halves_of(atomicAdd(&progress.counts, counts)), vec2u(NOWHERE), counts == 0u);
    }
    workgroupBarrier();
    let all_counts = halves_of(atomicLoad(&progress.counts));
    if thread == 0u {
        progress.firsts = vec2u(atomicAdd(&tess_state.vertices, all_counts.x), atomicAdd(&tess_state.triangles, all_counts.y));
    }
    workgroupBarrier();
    let fits = all(progress.firsts + all_counts <= vec2u(tess_view.vertex_room, tess_view.triangle_room));
    if thread < batch.count {
        let shown = fits && counts != 0u;
        let share = select(vec4u(0u), vec4u(progress.firsts + members[thread].firsts, halves_of(counts)), shown);
        slots[batch.first + thread].share = Share(share.x, share.y, share.z, share.w);
        slots[batch.first + thread].stored.young = select(0u, atomicExchange(&members[thread].young, 0u), shown);
    }
    return fits;
}

fn local_of(number: u32) -> u32 {
    return pool_place[number] & LOCAL_MASK;
}

fn write_vertices(thread: u32, count: u32) {
    for (var i = thread; i < count; i += DICERS) {
        let member = member_of(i);
        let growth = unpack_local(pool[i].growth);
        let tag = select(pack_local(vec3u(local_of(growth.x), local_of(growth.y), growth.z)), members[member].tag, growth.z == FULLY_GROWN);
        if members[member].firsts.x != NOWHERE {
            write_vertex(progress.firsts.x + members[member].firsts.x + local_of(i), members[member].root, pool_at[i], tag);
        }
    }
}

// Gathers each patch's triangles where its vertices' coordinates were, and writes them in the order of their keys.
fn write_triangles(thread: u32, count: u32) {
    workgroupBarrier();
    for (var i = thread; i < count; i += DICERS) {
        let piece = pieces[POOL - 1u - i];
        let member = member_of(piece & LOCAL_MASK);
        pool_at[members[member].firsts.y + atomicAdd(&members[member].young, 1u)] = vec2u(piece_key(piece) * HIGH + i, piece & ~SECOND_HALF);
    }
    workgroupBarrier();
    for (var i = thread; i < count; i += DICERS) {
        let own = pool_at[i];
        let v = unpack_local(own.y);
        let first = members[member_of(v.x)].firsts.y;
        let end = first + atomicLoad(&members[member_of(v.x)].young);
        var place = progress.firsts.y + first;
        for (var other = first; other < end; other++) {
            place += u32(pool_at[other].x < own.x);
        }
        triangles[place] = pack_local(vec3u(local_of(v.x), local_of(v.y), local_of(v.z)));
    }
}

// Empties the tallies, into the frame's if they count.
fn hand_in_tallies(thread: u32, counted: bool) {
    for (var bin = thread; bin < BINS; bin += DICERS) {
        let counts = halves_of(atomicLoad(&tallied[bin]));
        atomicStore(&tallied[bin], 0u);
        if counted && counts.x != 0u { atomicAdd(&tess_state.grown[bin], counts.x); }
        if counted && counts.y != 0u { atomicAdd(&tess_state.dropped[bin], counts.y); }
    }
}

@compute @workgroup_size(DICERS)
fn dice(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let whole = batch_at(group.x, patch_count());
    var left = agree(thread, whole.count);
    var count = left;
    for (var tries = 0u; tries < 2u * MOST_IN_BATCH && left > 0u; tries++) {
        count = min(count, left);
        let batch = Batch(whole.first + whole.count - left, count);
        admit(thread, batch);
        let fitted = bisect_batch(thread, count);
        hand_in_tallies(thread, fitted);
        if fitted {
            let has_room = claim_room(thread, batch);
            write_vertices(thread, select(0u, min(atomicLoad(&progress.born), POOL), has_room));
            write_triangles(thread, select(0u, atomicLoad(&progress.finished), has_room));
            left -= count;
        } else {
            count = (count + 1u) / 2u;
        }
        workgroupBarrier();
    }
}
