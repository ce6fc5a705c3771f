// Reflection, as glTF's metallic-roughness model has it: GGX microfacets (Walter et al. 2007) that are either metal
// or a clear coat over a Lambertian base. Directions are unit vectors that point away from the surface.
#import gpuscene/environment/sky

struct Shading {
    albedo: vec3f,
    metallic: f32,
    normal: vec3f,
    roughness: f32, // perceptual: the root of GGX's alpha
}

const COAT_REFLECTANCE = 0.04; // head on, for an index of refraction of 1.5
const LEAST_ALPHA = 0.006;     // about the sun's radius, so that a mirror shows it
const LEAST_FACING = 0.04;     // a mapped normal can face away from the eye
const BRIGHTEST_GLINT = 2000.0; // leaves room in a half float
const REFLECTANCE_SIDE = 32.0;

// How a surface shares out the light that leaves toward the eye.
struct Lobes {
    diffuse: vec3f, // albedo
    // The microfacets reflect head_on + grazing * (1 - cosine)^5 (Schlick 1994).
    head_on: vec3f,
    grazing: vec3f,
    specular: vec3f, // their albedo
}

fn lobes_of(s: Shading, n_v: f32) -> Lobes {
    // The albedo of one bounce off perfect mirrors, and off mirrors with only the grazing term.
    let texel = vec2f(sqrt(n_v), saturate(s.roughness)) * (REFLECTANCE_SIDE - 1.0) + 0.5;
    let once = textureSampleLevel(light_tables, sky_filter, texel / SKY_TABLE_SIZE, 1, 0.0).xy;
    // What one bounce loses comes back after more, in the same lobe (Turquin 2019). The metal is in rgb, the coat in a.
    let color = vec4f(s.albedo, COAT_REFLECTANCE);
    let gain = 1.0 + color * (1.0 / once.x - 1.0);
    let head_on = color * gain;
    let grazing = gain - head_on;
    let albedo = head_on * once.x + grazing * once.y;
    return Lobes(
        s.albedo * ((1.0 - s.metallic) * (1.0 - albedo.a)),
        mix(head_on.aaa, head_on.rgb, s.metallic),
        mix(grazing.aaa, grazing.rgb, s.metallic),
        mix(albedo.aaa, albedo.rgb, s.metallic),
    );
}

// The density of microfacets that face `halfway`. A cross product keeps the precision that 1 - cosine² would lose.
fn ggx_distribution(normal: vec3f, halfway: vec3f, alpha: f32) -> f32 {
    let across = cross(normal, halfway);
    let along = dot(normal, halfway) * alpha;
    let k = alpha / (dot(across, across) + along * along);
    return k * k / PI;
}

// Height-correlated Smith masking (Heitz 2014), with the microfacet model's denominator.
fn ggx_visibility(n_v: f32, n_l: f32, alpha: f32) -> f32 {
    let a2 = alpha * alpha;
    return 0.5 / (n_l * sqrt(n_v * n_v * (1.0 - a2) + a2) + n_v * sqrt(n_l * n_l * (1.0 - a2) + a2));
}

// Radiance toward `view` for unit irradiance from `light`.
fn reflect_light(s: Shading, view: vec3f, light: vec3f) -> vec3f {
    let n_l = saturate(dot(s.normal, light));
    let n_v = clamp(dot(s.normal, view), LEAST_FACING, 1.0);
    let lobes = lobes_of(s, n_v);
    let halfway = normalize(view + light + s.normal * 1e-5);
    let alpha = max(s.roughness * s.roughness, LEAST_ALPHA);
    let glint = min(ggx_distribution(s.normal, halfway, alpha) * ggx_visibility(n_v, n_l, alpha) * n_l, BRIGHTEST_GLINT);
    let away = 1.0 - saturate(dot(view, halfway));
    let fresnel = lobes.head_on + lobes.grazing * (away * away * away * away * away);
    return lobes.diffuse * (n_l / PI) + fresnel * glint;
}

// Radiance toward `view` from all but the direct lights. `diffuse_light` is the mean radiance that arrives, from
// sky_irradiance or a lightmap, and `occlusion` the share of it that gets through: 1 in the open.
fn reflect_environment(s: Shading, view: vec3f, diffuse_light: vec3f, occlusion: f32) -> vec3f {
    let facing = dot(s.normal, view);
    let n_v = clamp(facing, LEAST_FACING, 1.0);
    let lobes = lobes_of(s, n_v);
    let alpha = s.roughness * s.roughness;
    // A rough lobe leans toward the normal, and a narrow one escapes occlusion head on (Lagarde and de Rousiers 2014).
    let peak = normalize(mix(2.0 * max(facing, 0.0) * s.normal - view, s.normal * 1.001, alpha * alpha));
    let open = saturate(pow(n_v + occlusion, exp2(-16.0 * alpha - 1.0)) - 1.0 + occlusion);
    // Where a lightmap says that the sky is hidden, a surface mirrors what it receives in the sky's place.
    let seen = saturate((dot(diffuse_light, vec3f(1.0)) + 1e-6) / (dot(sky_irradiance(s.normal), vec3f(1.0)) + 1e-6));
    let mirrored = mix(diffuse_light, environment_radiance(peak, s.roughness), seen * seen);
    return lobes.diffuse * diffuse_light * occlusion + lobes.specular * mirrored * max(open, step(1.0, occlusion));
}
