// Dice: a thread bisects one patch, depth first, until no edge asks for more.
//
// Its output needs a place in the buffers, which takes a count. So it keeps what it makes until it has one.
// A patch that makes too much to keep is walked again, by the same code, and written as it goes.
#import tess/bisect
#import tess/store

// Factor 8 is six levels of right triangles. The rest is room for other shapes.
const DICE_LEVELS = 12u;
const KEPT = 112u;

struct Piece {
    shape: Patch,
    corners: u32, // packed local vertex indices
}

var<workgroup> grown_here: array<atomic<u32>, BINS>;

// A new vertex in one word: the ends of its edge, its origin, and how far it has come.
fn birth_of(edge: Edge, ends: vec2u) -> u32 {
    var progress = saturate((edge.importance.x / tess_threshold() - 1.0) / (edge.morph_span - 1.0));
    if edge.origin == FROM_NOWHERE || !tess_option(MORPH) {
        progress = 1.0;
    }
    return pack_local(vec3u(ends, (u32(progress * 1023.0) << 2u) | edge.origin));
}

fn write_birth(first: u32, local: u32, root: u32, birth: u32) {
    let parts = unpack_local(birth);
    let origin = parts.z & 3u;
    let at = (unplaced_at(first + parts.x) + unplaced_at(first + parts.y)) / 2u;
    write_vertex(first + local, root, at,
        vec3u(select(parts.x, parts.y, origin == FROM_END), select(parts.y, parts.x, origin == FROM_START), parts.z | 3u));
}

// Takes room for a patch's output, and writes its corners. Without room it gets none, and the budget calls for another round.
fn claim_room(slot: u32, p: Patch, vertex_count: u32, triangle_count: u32) -> Share {
    var share = Share();
    if triangle_count > 0u {
        share = Share(atomicAdd(&tess_state.vertices, vertex_count), atomicAdd(&tess_state.triangles, triangle_count), vertex_count, triangle_count);
    }
    if share.first_vertex + share.vertices > tess_view.vertex_room || share.first_triangle + share.triangles > tess_view.triangle_room {
        share = Share();
    }
    slots[slot].share = share;
    if share.triangles > 0u {
        let in_place = vec3u(0u, 0u, FULLY_GROWN);
        write_vertex(share.first_vertex, p.root, p.a.at, in_place);
        write_vertex(share.first_vertex + 1u, p.root, p.b.at, in_place);
        write_vertex(share.first_vertex + 2u, p.root, p.c.at, in_place);
    }
    return share;
}

fn dice_patch(slot: u32) {
    var piece = Piece(load_patch(slot), pack_local(vec3u(0u, 1u, 2u)));
    let root = piece.shape.root;
    var later: array<Piece, DICE_LEVELS>;
    var births: array<u32, KEPT>;
    var leaves: array<u32, KEPT>;
    var waiting = 0u;
    var vertex_count = 3u;
    var triangle_count = 0u;
    var share = Share();
    var again = false;
    for (var visit = 0u; visit < 4u * LOCAL_MASK; visit++) {
        let edge = source_edge(piece.shape);
        let splits = edge.importance.x > tess_threshold() && waiting < DICE_LEVELS && vertex_count < LOCAL_MASK;
        if splits && in_frustum(edge.bounds) {
            var local = unpack_local(piece.corners);
            local = select(select(local, local.yzx, edge.side == 1u), local.zxy, edge.side == 2u);
            let halves = bisect(piece.shape, edge);
            let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
            let birth = birth_of(edge, local.xy);
            births[min(vertex_count, KEPT - 1u)] = birth;
            for (var i = 0u; i < u32(again); i++) {
                write_birth(share.first_vertex, vertex_count, root, birth);
            }
            if !again {
                atomicAdd(&grown_here[bin_of(edge.importance.x)], 1u);
                if !all(keeps) { tally_dropped(edge); }
            }
            piece = Piece(halves.second, pack_local(vec3u(local.y, local.z, vertex_count)));
            if keeps.x {
                later[waiting] = piece;
                waiting += u32(keeps.y);
                piece = Piece(halves.first, pack_local(vec3u(local.z, local.x, vertex_count)));
            }
            vertex_count++;
            continue;
        }
        if !splits {
            leaves[min(triangle_count, KEPT - 1u)] = piece.corners;
            if again { triangles[share.first_triangle + triangle_count] = piece.corners; }
            triangle_count++;
        } else if !again {
            tally_dropped(edge);
        }
        if waiting > 0u {
            waiting--;
            piece = later[waiting];
            continue;
        }
        if again || vertex_count <= KEPT {
            break;
        }
        for (var i = 0u; i < u32(!again); i++) {
            piece = Piece(load_patch(slot), pack_local(vec3u(0u, 1u, 2u)));
            share = claim_room(slot, piece.shape, vertex_count, triangle_count);
        }
        again = true;
        vertex_count = 3u;
        triangle_count = 0u;
        if share.triangles == 0u {
            break;
        }
    }
    if again {
        return;
    }
    share = claim_room(slot, load_patch(slot), vertex_count, triangle_count);
    for (var i = 3u; i < share.vertices; i++) {
        write_birth(share.first_vertex, i, root, births[i]);
    }
    for (var i = 0u; i < share.triangles; i++) {
        triangles[share.first_triangle + i] = leaves[i];
    }
}

@compute @workgroup_size(64)
fn dice(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if id.x < patch_count() {
        dice_patch(id.x);
    }
    workgroupBarrier();
    for (var bin = thread; bin < BINS; bin += GROUP) {
        let count = atomicLoad(&grown_here[bin]);
        if count != 0u {
            atomicAdd(&tess_state.grown[bin], count);
        }
    }
}
