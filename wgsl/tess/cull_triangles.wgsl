// Writes the index buffer and the draw's arguments. It leaves out triangles that are outside the frustum, face away,
// are degenerate or cover no pixel's centre, with the tests of Wihlidal 2016, "Optimizing the Graphics Pipeline with Compute".
#import tess/batches
#import tess/draw_arguments
#import tess/index_buffer

// How far the rasteriser may move a vertex, in pixels: some keep only four fractional bits.
// A test that ignored this would sometimes remove the triangle that owns a pixel.
const RASTER_SNAP_PX = 0.0625;

fn clip_to_pixels(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * 0.5 + 0.5) * tess_view.viewport;
}

// Whether all three corners are outside one plane of the frustum.
fn is_outside_clip_volume(a: vec4f, b: vec4f, c: vec4f) -> bool {
    let x = vec3f(a.x, b.x, c.x);
    let y = vec3f(a.y, b.y, c.y);
    let w = vec3f(a.w, b.w, c.w);
    return all(x > w) || all(x < -w) || all(y > w) || all(y < -w) || all(w < vec3f(tess_view.near));
}

// Whether a triangle may show its front (x) and its back (y). One that is nearly edge on may show either, once its vertices are snapped.
fn possibly_visible_sides(pa: vec3f, pb: vec3f, pc: vec3f) -> vec2<bool> {
    let clip_a = tess_view.clip_from_eye * vec4f(pa, 1.0);
    let clip_b = tess_view.clip_from_eye * vec4f(pb, 1.0);
    let clip_c = tess_view.clip_from_eye * vec4f(pc, 1.0);
    let culling = tess_option(CULL_TRIANGLES);
    if culling && (is_outside_clip_volume(clip_a, clip_b, clip_c) || all(pa == pb) || all(pb == pc) || all(pc == pa)) {
        return vec2(false);
    }
    if min(clip_a.w, min(clip_b.w, clip_c.w)) < tess_view.near {
        return vec2(true); // it has no shape on screen until it is clipped
    }
    let a = clip_to_pixels(clip_a);
    let b = clip_to_pixels(clip_b);
    let c = clip_to_pixels(clip_c);
    let low = min(a, min(b, c)) - RASTER_SNAP_PX;
    let high = max(a, max(b, c)) + RASTER_SNAP_PX;
    if culling && any(round(low) == round(high)) {
        return vec2(false); // its bounding box holds no pixel's centre
    }
    let twice_area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    let snap_error = 2.0 * RASTER_SNAP_PX * (high.x - low.x + high.y - low.y); // how much snapping can change twice_area
    return vec2(twice_area > -snap_error, twice_area < snap_error);
}

// The consecutive triangles of one patch that a thread culls.
struct TriangleSpan {
    first_vertex: u32, // of the patch
    first: u32,        // in local_triangles
    count: u32,
    facing: u32, // a FACING_ constant
}

// A side mask has two bits for each triangle: whether to draw its front, and whether to draw its back.
const TRIANGLES_PER_SIDE_MASK = 16u;

// Divides a workgroup's threads evenly among a batch's patches, and a patch's triangles evenly among its threads.
fn triangle_span_for(batch: Batch, thread: u32) -> TriangleSpan {
    let threads_per_patch = TESS_WORKGROUP_SIZE / max(batch.count, 1u);
    if thread / threads_per_patch >= batch.count {
        return TriangleSpan();
    }
    let slot = batch.first + thread / threads_per_patch;
    let output = patch_slots[slot].output;
    let ends = (thread % threads_per_patch + vec2u(0u, 1u)) * output.triangles / threads_per_patch;
    let facing = source_facing(patch_slots[slot].stored.root);
    let wanted = !tess_option(MARKED_ONLY) || (facing & MARKED) != 0u;
    return TriangleSpan(output.first_vertex, output.first_triangle + ends.x, select(0u, ends.y - ends.x, wanted), facing & ~MARKED);
}

// Returns the side mask of a span's triangles, from an offset on.
fn cull_to_side_mask(span: TriangleSpan, offset: u32) -> u32 {
    let wanted = vec2(span.facing != FACING_BACK, span.facing != FACING_FRONT);
    let test_facing = tess_option(CULL_BACKFACE) || span.facing == FACING_BOTH;
    var side_mask = 0u;
    for (var i = 0u; i < min(span.count - offset, TRIANGLES_PER_SIDE_MASK); i++) {
        let v = unpack_local(local_triangles[span.first + offset + i]) + span.first_vertex;
        let sides = possibly_visible_sides(vertices[v.x].position, vertices[v.y].position, vertices[v.z].position);
        var drawn = select(vec2(any(sides)), sides, test_facing) & wanted;
        if tess_option(AS_MODELLED | EITHER_SIDE) {
            drawn = vec2(any(sides) || tess_option(AS_MODELLED), false);
        }
#if HOLES
        drawn = select(vec2(false), drawn, source_covers(vertices[v.x], vertices[v.y], vertices[v.z]));
#endif
        side_mask |= (u32(drawn.x) | (u32(drawn.y) << 1u)) << (2u * i);
    }
    return side_mask;
}

// Writes a triangle for each bit of a side mask. The pipeline draws front faces only, so a back is written with its winding reversed.
fn write_masked_indices(span: TriangleSpan, offset: u32, side_mask: u32, first_index: u32) {
    var next = first_index;
    for (var left = side_mask; left != 0u; left &= left - 1u) {
        let bit = firstTrailingBit(left);
        let front = unpack_local(local_triangles[span.first + offset + bit / 2u]) + span.first_vertex;
        let v = select(front, front.xzy, (bit & 1u) == 1u);
        indices[next] = v.x;
        indices[next + 1u] = v.y;
        indices[next + 2u] = v.z;
        next += 3u;
    }
}

// Adds indices to the draw, and returns the position of the first.
fn allocate_indices(count: u32) -> u32 {
    let first = atomicAdd(&draw.index_count, count);
    atomicMax(&draw.workgroups_x, min(((first + count) / 3u + TESS_WORKGROUP_SIZE - 1u) / TESS_WORKGROUP_SIZE, TESS_MAX_WORKGROUPS));
    return first;
}

var<workgroup> batch_index_count: atomic<u32>;
var<workgroup> batch_first_index: atomic<u32>;

// A workgroup takes a batch, and allocates the indices of all its threads' first side masks at once. The batch's triangles therefore
// stay together, as its vertices do, for the caches of whatever draws them. A thread that has further masks allocates those itself.
@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn cull_triangles(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if group.x == 0u && thread == 0u {
        atomicStore(&draw.instance_count, 1u);
        draw.workgroups_yz = array(1u, 1u);
    }
    let span = triangle_span_for(batch_at(group.x, tess_state.batched_patches), thread);
    var first_mask = 0u;
    for (var offset = 0u; offset < span.count; offset += TRIANGLES_PER_SIDE_MASK) {
        let side_mask = cull_to_side_mask(span, offset);
        if offset == 0u {
            first_mask = side_mask;
        } else {
            write_masked_indices(span, offset, side_mask, allocate_indices(3u * countOneBits(side_mask)));
        }
    }
    let offset_in_batch = atomicAdd(&batch_index_count, 3u * countOneBits(first_mask));
    workgroupBarrier();
    if thread == 0u {
        atomicStore(&batch_first_index, allocate_indices(atomicLoad(&batch_index_count)));
    }
    workgroupBarrier();
    write_masked_indices(span, 0u, first_mask, atomicLoad(&batch_first_index) + offset_in_batch);
}
