// Evaluates the scene's materials at given points of its triangles, for the texels of a bake.
#import common/math
#import gpuscene/surface

struct SurfaceQuery {
    position: vec3f, // from the eye
    root: u32,
    data: vec3f,
    filter_width: f32, // the size of the area that the material is averaged over, in metres
}

struct SurfaceSample {
    normal: vec3f, // of the base surface
    alpha: f32,
    reflectance: vec3f,
    unused_a: u32,
    emission: vec3f,
    unused_b: u32,
}

@group(0) @binding(0) var<uniform> query_batch: vec4f; // the eye's position in the world, and the number of queries
@group(0) @binding(1) var<storage, read> queries: array<SurfaceQuery>;
@group(0) @binding(2) var<storage, read_write> samples: array<SurfaceSample>;

const DIELECTRIC_F0 = 0.04; // reflectance head on, for an index of refraction of 1.5

// A lightmap holds only diffuse light. A rough surface's specular lobe is wide enough for a share of it to count as diffuse:
// a half at full roughness, which is a heuristic.
fn baked_reflectance(s: Surface) -> vec3f {
    let roughness = 1.0 - s.smoothness;
    let specular = mix(vec3f(DIELECTRIC_F0), s.albedo, s.metallic);
    return saturate(s.albedo * (1.0 - s.metallic) + specular * (0.5 * roughness * roughness));
}

@compute @workgroup_size(QUERY_WORKGROUP_SIZE)
fn query_surface(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= u32(query_batch.w) {
        return;
    }
    let query = queries[id.x];
    let si = find_interaction(query.position, query.data, query.root, vec3f(0.0, -1.0, 0.0), query.filter_width);
    let normal = si.base.normal;
    let tangent = any_tangent(normal) * query.filter_width;
    let footprint = Footprint(si.base.position, si.base.position + query_batch.xyz, normal, tangent, cross(normal, tangent));
    let s = surface_at(si, footprint, query.filter_width);
    samples[id.x] = SurfaceSample(normal, s.alpha, baked_reflectance(s), 0u, s.emission, 0u);
}
