// Cull triangles: writes the index buffer and the draw's arguments, leaving out what cannot show.
#import tess/batches
#import tess/indices

struct DrawArguments {
    index_count: atomic<u32>,
    instance_count: atomic<u32>,
    rest: array<u32, 3>,
    // A dispatch of one thread a triangle, in workgroups of 64.
    groups: atomic<u32>,
    ones: array<u32, 2>,
}

@group(0) @binding(6) var<storage, read_write> draw: DrawArguments;

// How far the rasteriser may move a vertex, in pixels. Some keep only four fractional bits.
// A test that ignored this would now and then remove the triangle that owns a pixel.
const SNAP = 0.0625;

fn to_pixels(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * 0.5 + 0.5) * tess_view.viewport;
}

fn is_outside(a: vec4f, b: vec4f, c: vec4f) -> bool {
    let x = vec3f(a.x, b.x, c.x);
    let y = vec3f(a.y, b.y, c.y);
    let w = vec3f(a.w, b.w, c.w);
    return all(x > w) || all(x < -w) || all(y > w) || all(y < -w) || all(w < vec3f(tess_view.near));
}

// Returns whether a triangle may show its front, and whether its back.
fn may_show(pa: vec3f, pb: vec3f, pc: vec3f) -> vec2<bool> {
    let clip_a = tess_view.clip_from_eye * vec4f(pa, 1.0);
    let clip_b = tess_view.clip_from_eye * vec4f(pb, 1.0);
    let clip_c = tess_view.clip_from_eye * vec4f(pc, 1.0);
    let cull_small = tess_option(CULL_TRIANGLES);
    if cull_small && (is_outside(clip_a, clip_b, clip_c) || all(pa == pb) || all(pb == pc) || all(pc == pa)) {
        return vec2(false);
    }
    if min(clip_a.w, min(clip_b.w, clip_c.w)) < tess_view.near {
        return vec2(true); // it has no shape on screen until clipped
    }
    let a = to_pixels(clip_a);
    let b = to_pixels(clip_b);
    let c = to_pixels(clip_c);
    let low = min(a, min(b, c)) - SNAP;
    let high = max(a, max(b, c)) + SNAP;
    if cull_small && any(round(low) == round(high)) {
        return vec2(false); // no pixel's centre is between them
    }
    let twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    let doubt = 2.0 * SNAP * (high.x - low.x + high.y - low.y);
    return vec2(twice_area > -doubt, twice_area < doubt);
}

// Some triangles of a patch, one after another.
struct Run {
    first_vertex: u32,
    first: u32,
    count: u32,
    facing: u32,
}

const RUN = 16u; // triangles that one word has bits for

// A thread's part of a batch.
fn run_of(batch: Batch, thread: u32) -> Run {
    let lanes = GROUP / max(batch.count, 1u);
    if thread / lanes >= batch.count {
        return Run();
    }
    let slot = batch.first + thread / lanes;
    let share = slots[slot].share;
    let ends = (thread % lanes + vec2u(0u, 1u)) * share.triangles / lanes;
    let facing = source_facing(slots[slot].stored.root);
    let wanted = !tess_option(MARKED_ONLY) || (facing & MARKED) != 0u;
    return Run(share.first_vertex, share.first_triangle + ends.x, select(0u, ends.y - ends.x, wanted), facing & ~MARKED);
}

// Returns two bits for each of up to RUN triangles from an offset: whether to draw its front, and its back.
fn sides_shown(run: Run, offset: u32) -> u32 {
    let wanted = vec2(run.facing != FACING_BACK, run.facing != FACING_FRONT);
    let by_facing = tess_option(CULL_BACKFACE) || run.facing == FACING_BOTH;
    var shown = 0u;
    for (var i = 0u; i < min(run.count - offset, RUN); i++) {
        let v = unpack_local(triangles[run.first + offset + i]) + run.first_vertex;
        let sides = may_show(vertices[v.x].position, vertices[v.y].position, vertices[v.z].position);
        var shows = select(vec2(any(sides)), sides, by_facing) & wanted;
        if tess_option(AS_MODELLED | EITHER_SIDE) {
            shows = vec2(any(sides) || tess_option(AS_MODELLED), false);
        }
#if HOLES
        shows = select(vec2(false), shows, source_covers(vertices[v.x], vertices[v.y], vertices[v.z]));
#endif
        shown |= (u32(shows.x) | (u32(shows.y) << 1u)) << (2u * i);
    }
    return shown;
}

// The pipeline draws front faces only, so a back that is to show is wound the other way.
fn write_indices(run: Run, offset: u32, shown: u32, first_index: u32) {
    var next = first_index;
    for (var left = shown; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let front = unpack_local(triangles[run.first + offset + bit / 2u]) + run.first_vertex;
        let v = select(front, front.xzy, (bit & 1u) == 1u);
        indices[next] = v.x;
        indices[next + 1u] = v.y;
        indices[next + 2u] = v.z;
        next += 3u;
    }
}

fn claim_indices(count: u32) -> u32 {
    let first = atomicAdd(&draw.index_count, count);
    atomicMax(&draw.groups, min(((first + count) / 3u + GROUP - 1u) / GROUP, 65535u));
    return first;
}

var<workgroup> batch_indices: atomic<u32>;
var<workgroup> batch_start: atomic<u32>;

// A batch's triangles stay together in the index buffer, as its vertices do in theirs, for the caches of whatever draws them.
@compute @workgroup_size(64)
fn cull(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if group.x == 0u && thread == 0u {
        atomicStore(&draw.instance_count, 1u);
        draw.ones = array(1u, 1u);
    }
    let run = run_of(batch_at(group.x, tess_state.batched_patches), thread);
    var first_shown = 0u;
    for (var offset = 0u; offset < run.count; offset += RUN) {
        let shown = sides_shown(run, offset);
        if offset == 0u {
            first_shown = shown;
        } else {
            write_indices(run, offset, shown, claim_indices(3u * countOneBits(shown)));
        }
    }
    let within = atomicAdd(&batch_indices, 3u * countOneBits(first_shown));
    workgroupBarrier();
    if thread == 0u {
        atomicStore(&batch_start, claim_indices(atomicLoad(&batch_indices)));
    }
    workgroupBarrier();
    write_indices(run, 0u, first_shown, atomicLoad(&batch_start) + within);
}
