// Writes the index buffer and the draw's arguments. It leaves out triangles that are outside the frustum, face away,
// are degenerate or cover no pixel's centre.
#import tess/batches
#import tess/draw_arguments
#import tess/index_buffer
#import tess/triangle_tests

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
    var side_mask = 0u;
    for (var i = 0u; i < min(span.count - offset, TRIANGLES_PER_SIDE_MASK); i++) {
        let v = unpack_local(local_triangles[span.first + offset + i]) + span.first_vertex;
        var drawn = sides_to_draw(vertices[v.x].position, vertices[v.y].position, vertices[v.z].position, span.facing);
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
