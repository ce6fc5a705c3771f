// Writes out the corners of a frame's triangles, which for clusters are stored nowhere. A thread takes one of some triangles' numbers.
#import render/patchtree/triangles

// A triangle has three elements. The first has its number as its data.
@group(0) @binding(AT_CORNERS) var<storage, read_write> corners: array<PackedVertex>;

@compute @workgroup_size(64)
fn read_corners(@builtin(global_invocation_id) id: vec3u) {
    if 3u * id.x < arrayLength(&corners) {
        let c = triangle_corners(load_triangle(corners[3u * id.x].data));
        corners[3u * id.x].position = c[0];
        corners[3u * id.x + 1u].position = c[1];
        corners[3u * id.x + 2u].position = c[2];
    }
}
