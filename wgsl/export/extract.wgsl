// Gives the tessellator's vertices the normal, UVs, colour and material that an exported file needs.
#import common/math
#import gpuscene/surface

// internal/export describes the fields. The kernel works in place: on input, `normal` holds the vertex's data, and uv.x
// the length of its shortest edge, which its colour is filtered over.
struct ExtractedPoint {
    position: vec3f,
    material: u32,
    normal: vec3f,
    flags: u32,
    color: vec3f,
    root: u32,
    uv: vec2f,
    unused: vec2u,
}

@group(0) @binding(0) var<uniform> eye: vec4f; // in the world
@group(0) @binding(1) var<storage, read_write> points: array<ExtractedPoint>;

@compute @workgroup_size(EXTRACT_WORKGROUP_SIZE)
fn extract(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&points) {
        return;
    }
    let in = points[id.x];
    let si = find_interaction(in.position, in.normal, in.root, vec3f(0.0, -1.0, 0.0), 1e-6);
    let normal = si.base.normal;
    let tangent = any_tangent(normal) * in.uv.x;
    let footprint = Footprint(si.base.position, si.base.position + eye.xyz, normal, tangent, cross(normal, tangent));
    let clockwise = (material_at(si.blend.materials.x).options & OPTION_CLOCKWISE) != 0u;
    let flags = select(POINT_ON_TERRAIN, 0u, si.on_mesh) | select(POINT_PROJECTED, 0u, si.uv_mapped) | select(0u, POINT_FLIPPED, si.on_mesh && si.mirrored != clockwise);
    let color = select(surface_at(si, footprint, in.uv.x).albedo, si.vertex_color, si.uv_mapped);
    points[id.x] = ExtractedPoint(in.position, si.blend.materials.x, normal, flags, color, in.root, si.uv, vec2u(0u));
}
