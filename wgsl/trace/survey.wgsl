// What the baker needs of the surface function, at the points that its texels stand for.
#import gpuscene/spot

struct Probe {
    position: vec3f, // from the eye
    root: u32,
    data: vec3f,
    size: f32, // in metres, that the surface is averaged over
}

struct Finding {
    normal: vec3f, // of the base surface
    alpha: f32,
    reflectance: vec3f,
    unused_a: u32,
    emission: vec3f,
    unused_b: u32,
}

@group(0) @binding(0) var<uniform> survey_eye: vec4f; // in the world; and the number of probes
@group(0) @binding(1) var<storage, read> probes: array<Probe>;
@group(0) @binding(2) var<storage, read_write> findings: array<Finding>;

const SURVEY_DIELECTRIC = 0.04; // reflectance head on, for an index of refraction of 1.5

// A lightmap holds diffuse light only. A rough surface's highlight is wide enough to count as some of that.
fn bounced_share(s: Surface) -> vec3f {
    let roughness = 1.0 - s.smoothness;
    let specular = mix(vec3f(SURVEY_DIELECTRIC), s.albedo, s.metallic);
    return saturate(s.albedo * (1.0 - s.metallic) + specular * (0.5 * roughness * roughness));
}

@compute @workgroup_size(64)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= u32(survey_eye.w) {
        return;
    }
    let probe = probes[id.x];
    let spot = find_spot(probe.position, probe.data, probe.root, vec3f(0.0, -1.0, 0.0), probe.size);
    let normal = spot.footing.normal;
    let across = normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(normal.x) > 0.7))) * probe.size;
    let at = Footprint(spot.footing.base, spot.footing.base + survey_eye.xyz, normal, across, cross(normal, across));
    let s = surface_at(spot, at, probe.size);
    findings[id.x] = Finding(normal, s.alpha, bounced_share(s), 0u, s.emission, 0u);
}
