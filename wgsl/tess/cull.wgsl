// Cull triangles: writes the index buffer and the draw's arguments, leaving out what cannot show.
#import tess/store

struct DrawArguments {
    index_count: atomic<u32>,
    instance_count: atomic<u32>,
    rest: array<u32, 3>,
}

@group(0) @binding(5) var<storage, read_write> indices: array<u32>;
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

fn can_show(pa: vec3f, pb: vec3f, pc: vec3f) -> bool {
    let clip_a = tess_view.clip_from_eye * vec4f(pa, 1.0);
    let clip_b = tess_view.clip_from_eye * vec4f(pb, 1.0);
    let clip_c = tess_view.clip_from_eye * vec4f(pc, 1.0);
    let cull_small = tess_option(CULL_TRIANGLES);
    if cull_small && (is_outside(clip_a, clip_b, clip_c) || all(pa == pb) || all(pb == pc) || all(pc == pa)) {
        return false;
    }
    if min(clip_a.w, min(clip_b.w, clip_c.w)) < tess_view.near {
        return true; // it has no shape on screen until clipped
    }
    let a = to_pixels(clip_a);
    let b = to_pixels(clip_b);
    let c = to_pixels(clip_c);
    let low = min(a, min(b, c)) - SNAP;
    let high = max(a, max(b, c)) + SNAP;
    if cull_small && any(round(low) == round(high)) {
        return false; // no pixel's centre is between them
    }
    let twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    let doubt = 2.0 * SNAP * (high.x - low.x + high.y - low.y);
    return !tess_option(CULL_BACKFACE) || twice_area > -doubt;
}

@compute @workgroup_size(64)
fn cull(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u {
        atomicStore(&draw.instance_count, 1u);
    }
    if id.x >= patch_count() {
        return;
    }
    let share = slots[id.x].share;
    // In runs of 32, so that a patch's triangles stay together in the index buffer at one atomic a run.
    for (var first = 0u; first < share.triangles; first += 32u) {
        var shown = 0u;
        for (var i = 0u; i < min(share.triangles - first, 32u); i++) {
            let v = unpack_local(triangles[share.first_triangle + first + i]) + share.first_vertex;
            shown |= u32(can_show(vertices[v.x].position, vertices[v.y].position, vertices[v.z].position)) << i;
        }
        var next = atomicAdd(&draw.index_count, 3u * countOneBits(shown));
        for (; shown != 0u; shown &= shown - 1u) {
            let v = unpack_local(triangles[share.first_triangle + first + firstTrailingBit(shown)]) + share.first_vertex;
            indices[next] = v.x;
            indices[next + 1u] = v.y;
            indices[next + 2u] = v.z;
            next += 3u;
        }
    }
}
