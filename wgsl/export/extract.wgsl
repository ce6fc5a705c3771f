// For export: turns emitted vertices into points with a normal, UVs, a colour and a material.
#import gpuscene/spot

// On the way in, `normal` holds the vertex's data and uv.x the length of its edges.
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

@group(0) @binding(0) var<uniform> eye: vec4f;
@group(0) @binding(1) var<storage, read_write> points: array<ExtractedPoint>;

@compute @workgroup_size(64)
fn extract(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&points) {
        return;
    }
    let in = points[id.x];
    let spot = find_spot(in.position, in.normal, in.root, vec3f(0.0, -1.0, 0.0), 1e-6);
    let normal = spot.footing.normal;
    let across = normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(normal.x) > 0.7))) * in.uv.x;
    let at = Footprint(spot.footing.base, spot.footing.base + eye.xyz, normal, across, cross(normal, across));
    let clockwise = (materials[spot.coat.materials.x].options & OPTION_CLOCKWISE) != 0u;
    let flags = select(POINT_ON_TERRAIN, 0u, spot.on_mesh) | select(POINT_PROJECTED, 0u, spot.mapped) | select(0u, POINT_FLIPPED, spot.on_mesh && spot.mirrored != clockwise);
    let color = select(surface_at(spot, at, in.uv.x).albedo, spot.tint, spot.mapped);
    points[id.x] = ExtractedPoint(in.position, spot.coat.materials.x, normal, flags, color, in.root, spot.uv, vec2u(0u));
}
