// Adds a workgroup's triangles to the two lists, with one global atomic for each count.
// Threads count their triangles, all call reserve_triangles, and then they write the same triangles.
#import render/patchtree/format
#import render/patchtree/occlusion

@group(0) @binding(AT_TRIANGLES) var<storage, read_write> triangles: array<vec2u>;
@group(0) @binding(AT_VERTICES) var<storage, read_write> vertices: array<PackedVertex>;

var<workgroup> bucket_counts: array<atomic<u32>, 16>; // by list and depth bucket
var<workgroup> list_ends: array<atomic<u32>, 2>;

// The list for a triangle of a patch that the first phase draws.
fn first_phase_list(a: vec3f, b: vec3f, c: vec3f) -> u32 {
    if run.occlusion == 0u {
        return 0u;
    }
    return u32(triangle_was_hidden(a, b, c));
}

// `first_corner` is the position of the vertex that the triangle starts with.
fn count_triangles(list: u32, first_corner: vec3f, alpha: u32, count: u32) {
    atomicAdd(&bucket_counts[list * DEPTH_BUCKETS + depth_bucket(first_corner, alpha, tree.first_octave)], count);
}

fn reserve_triangles(thread: u32) {
    workgroupBarrier();
    if thread < 2u {
        var total = 0u;
        for (var i = thread * DEPTH_BUCKETS; i < (thread + 1u) * DEPTH_BUCKETS; i++) {
            let count = atomicExchange(&bucket_counts[i], 0u);
            total += count;
            if count != 0u {
                atomicAdd(&tree.buckets[i], count);
            }
        }
        if total != 0u {
            atomicStore(&list_ends[thread], atomicAdd(&tree.listed[thread], total));
        }
    }
    workgroupBarrier();
}

fn write_triangle(list: u32, t: Triangle) {
    triangles[triangle_number(list, atomicAdd(&list_ends[list], 1u), arrayLength(&triangles))] = pack_triangle(t);
}
