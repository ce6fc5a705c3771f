// Dice: a thread bisects one patch, depth first, until no edge asks for more.
//
// It runs once to count and once to emit. Being the same compiled code, the two runs agree to the bit,
// and so do the two sides of an edge.
#import tess/bisect
#import tess/store

// Factor 8 is six levels of right triangles. The rest is room for other shapes.
const DICE_LEVELS = 12u;

struct Piece {
    shape: Patch,
    corners: u32, // packed local vertex indices
}

var<workgroup> grown_here: array<atomic<u32>, BINS>;

fn growth_of(edge: Edge, ends: vec2u) -> vec3u {
    var progress = saturate((edge.importance.x / tess_threshold() - 1.0) / (edge.morph_span - 1.0));
    if edge.origin == FROM_NOWHERE || !tess_option(MORPH) {
        progress = 1.0;
    }
    let start = select(ends.x, ends.y, edge.origin == FROM_END);
    let end = select(ends.y, ends.x, edge.origin == FROM_START);
    return vec3u(start, end, u32(progress * f32(FULLY_GROWN)));
}

fn dice_patch(slot: u32) {
    let emitting = tess_state.emitting != 0u;
    var share = slots[slot].share;
    if emitting && share.triangles == 0u {
        return;
    }
    var piece = Piece(load_patch(slot), pack_local(vec3u(0u, 1u, 2u)));
    let root = piece.shape.root;
    if emitting {
        let in_place = vec3u(0u, 0u, FULLY_GROWN);
        write_vertex(share.first_vertex, root, piece.shape.a.at, in_place);
        write_vertex(share.first_vertex + 1u, root, piece.shape.b.at, in_place);
        write_vertex(share.first_vertex + 2u, root, piece.shape.c.at, in_place);
    }

    var later: array<Piece, DICE_LEVELS>;
    var waiting = 0u;
    var vertex_count = 3u;
    var triangle_count = 0u;
    for (var visit = 0u; visit < 2u * LOCAL_MASK; visit++) {
        let edge = source_edge(piece.shape);
        let splits = edge.importance.x > tess_threshold() && waiting < DICE_LEVELS && vertex_count < LOCAL_MASK;
        if splits && in_frustum(edge.bounds) {
            var local = unpack_local(piece.corners);
            local = select(select(local, local.yzx, edge.side == 1u), local.zxy, edge.side == 2u);
            let halves = bisect(piece.shape, edge);
            let keeps = vec2(source_keeps(halves.first), source_keeps(halves.second));
            if emitting {
                write_vertex(share.first_vertex + vertex_count, root, edge.middle.at, growth_of(edge, local.xy));
            } else {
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
            if emitting { triangles[share.first_triangle + triangle_count] = piece.corners; }
            triangle_count++;
        } else if !emitting {
            tally_dropped(edge);
        }
        if waiting == 0u {
            break;
        }
        waiting--;
        piece = later[waiting];
    }

    if !emitting {
        vertex_count = select(vertex_count, 0u, triangle_count == 0u);
        share = Share(atomicAdd(&tess_state.vertices, vertex_count), atomicAdd(&tess_state.triangles, triangle_count),
            vertex_count, triangle_count);
        if share.first_vertex + vertex_count > tess_view.vertex_room || share.first_triangle + triangle_count > tess_view.triangle_room {
            share = Share(); // the budget will call for another round
        }
        slots[slot].share = share;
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
