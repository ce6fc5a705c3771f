// Reads a frame's triangles. patchtree.Triangles has the bindings.
#import render/patchtree/format

@group(0) @binding(AT_TRIANGLES) var<storage, read> triangles: array<vec2u>;
@group(0) @binding(AT_VERTICES) var<storage, read> vertices: array<PackedVertex>;

fn load_triangle(number: u32) -> Triangle {
    return unpack_triangle(triangles[number]);
}
