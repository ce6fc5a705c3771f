// Cull triangles: writes the index buffer and the draw's arguments, leaving out what cannot show.
#import tess/indices
#import tess/store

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

@compute @workgroup_size(64)
fn cull(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        atomicStore(&draw.instance_count, 1u);
        draw.ones = array(1u, 1u);
    }
    if id.x >= patch_count() {
        return;
    }
    let share = slots[id.x].share;
    // The pipeline draws front faces only, so a back that is to show is wound the other way.
    let answer = source_facing(vertices[share.first_vertex].root);
    if tess_option(MARKED_ONLY) && (answer & MARKED) == 0u {
        return;
    }
    let facing = answer & ~MARKED;
    let wanted = vec2(facing != FACING_BACK, facing != FACING_FRONT);
    let by_facing = tess_option(CULL_BACKFACE) || facing == FACING_BOTH;

    var next = 0u;
    // In runs, so that a patch's triangles stay together in the index buffer at one atomic a run.
    for (var first = 0u; first < share.triangles; first += 16u) {
        var shown = 0u; // two bits a triangle: its front, and its back
        for (var i = 0u; i < min(share.triangles - first, 16u); i++) {
            let v = unpack_local(triangles[share.first_triangle + first + i]) + share.first_vertex;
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
        next = atomicAdd(&draw.index_count, 3u * countOneBits(shown));
        for (; shown != 0u; shown &= shown - 1u) {
            let bit = firstTrailingBit(shown);
            let front = unpack_local(triangles[share.first_triangle + first + bit / 2u]) + share.first_vertex;
            let v = select(front, front.xzy, (bit & 1u) == 1u);
            indices[next] = v.x;
            indices[next + 1u] = v.y;
            indices[next + 2u] = v.z;
            next += 3u;
        }
    }
    atomicMax(&draw.groups, min((next / 3u + GROUP - 1u) / GROUP, 65535u));
}
