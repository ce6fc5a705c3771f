// What the baker needs of the surface function, at the points that its texels stand for.
#import gpuscene/interaction

struct SurfaceQuery {
    position: vec3f, // from the eye
    root: u32,
    data: vec3f,
    size: f32, // in metres, that the surface is averaged over
}

struct SurfaceSample {
    normal: vec3f, // of the base surface
    alpha: f32,
    reflectance: vec3f,
    unused_a: u32,
    emission: vec3f,
    unused_b: u32,
}

@group(0) @binding(0) var<uniform> query_batch: vec4f; // in the world; and the number of queries
@group(0) @binding(1) var<storage, read> queries: array<SurfaceQuery>;
@group(0) @binding(2) var<storage, read_write> samples: array<SurfaceSample>;

const DIELECTRIC_F0 = 0.04; // reflectance head on, for an index of refraction of 1.5

// A lightmap holds diffuse light only. A rough surface's highlight is wide enough to count as some of that.
fn bounced_share(s: Surface) -> vec3f {
    let roughness = 1.0 - s.smoothness;
    let specular = mix(vec3f(DIELECTRIC_F0), s.albedo, s.metallic);
    return saturate(s.albedo * (1.0 - s.metallic) + specular * (0.5 * roughness * roughness));
}

@compute @workgroup_size(64)
fn query_surface(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= u32(query_batch.w) {
        return;
    }
    let query = queries[id.x];
    let si = find_interaction(query.position, query.data, query.root, vec3f(0.0, -1.0, 0.0), query.size);
    let normal = si.base.normal;
    let across = normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(normal.x) > 0.7))) * query.size;
    let at = Footprint(si.base.position, si.base.position + query_batch.xyz, normal, across, cross(normal, across));
    let s = surface_at(si, at, query.size);
    samples[id.x] = SurfaceSample(normal, s.alpha, bounced_share(s), 0u, s.emission, 0u);
}
