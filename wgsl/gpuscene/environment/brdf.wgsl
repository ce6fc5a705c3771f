// The BRDF of glTF's metallic-roughness model: GGX microfacets (Walter et al. 2007) that are either a metal,
// or a dielectric over a Lambertian base. Directions are unit vectors that point away from the surface.
#import gpuscene/environment/sky

// The BRDF's parameters at a point.
struct Shading {
    albedo: vec3f,
    metallic: f32,
    normal: vec3f,
    roughness: f32, // perceptual: the square root of GGX's alpha
}

const DIELECTRIC_REFLECTANCE = 0.04; // at normal incidence, for an index of refraction of 1.5
const MIN_GGX_ALPHA = 0.006;         // about the sun's angular radius, so that a mirror shows it
const MIN_N_DOT_V = 0.04;            // a mapped normal can face away from the eye
const MAX_SPECULAR = 2000.0;         // keeps a highlight within a half float

// The BRDF's two lobes, for one view direction.
struct Lobes {
    diffuse_albedo: vec3f,
    // The Fresnel term is f0 + grazing * (1 - cosine)^5 (Schlick 1994). Both include the energy compensation.
    f0: vec3f,
    grazing: vec3f,
    specular_albedo: vec3f,
}

fn brdf_lobes(s: Shading, view: vec3f) -> Lobes {
    let n_dot_v = clamp(dot(s.normal, view), MIN_N_DOT_V, 1.0);
    // The DFG table has the single-scattering albedo for a Fresnel term of 1 in x, and for one of (1 - cosine)^5 in y.
    let texel = vec2f(sqrt(n_dot_v), saturate(s.roughness)) * (DFG_TABLE_SIDE - 1.0) + 0.5;
    let dfg = textureSampleLevel(environment_tables, sky_sampler, texel / vec2f(SKY_TABLE_WIDTH, SKY_TABLE_HEIGHT), DFG_TABLE_LAYER, 0.0).xy;
    // Scaling the lobe restores the energy of multiple scattering (Turquin 2019). The metal is in rgb, and the dielectric in a.
    let reflectance = vec4f(s.albedo, DIELECTRIC_REFLECTANCE);
    let compensation = 1.0 + reflectance * (1.0 / dfg.x - 1.0);
    let f0 = reflectance * compensation;
    let grazing = compensation - f0;
    let albedo = f0 * dfg.x + grazing * dfg.y;
    return Lobes(
        s.albedo * ((1.0 - s.metallic) * (1.0 - albedo.a)), // the base gets what the dielectric does not reflect
        mix(f0.aaa, f0.rgb, s.metallic),
        mix(grazing.aaa, grazing.rgb, s.metallic),
        mix(albedo.aaa, albedo.rgb, s.metallic),
    );
}

// The normal distribution function, D. The cross product keeps the precision that 1 - cosine² would lose.
fn ggx_distribution(normal: vec3f, halfway: vec3f, alpha: f32) -> f32 {
    let n_cross_h = cross(normal, halfway);
    let a = dot(normal, halfway) * alpha;
    let k = alpha / (dot(n_cross_h, n_cross_h) + a * a);
    return k * k / PI;
}

// The visibility term, V: height-correlated Smith masking and shadowing (Heitz 2014), over 4 (n.v) (n.l).
fn ggx_visibility(n_dot_v: f32, n_dot_l: f32, alpha: f32) -> f32 {
    let a2 = alpha * alpha;
    return 0.5 / (n_dot_l * sqrt(n_dot_v * n_dot_v * (1.0 - a2) + a2) + n_dot_v * sqrt(n_dot_l * n_dot_l * (1.0 - a2) + a2));
}

// The BRDF times the cosine: the radiance toward `view` from a light of unit irradiance.
fn reflect_light(s: Shading, lobes: Lobes, view: vec3f, light: vec3f) -> vec3f {
    let n_dot_l = saturate(dot(s.normal, light));
    let n_dot_v = clamp(dot(s.normal, view), MIN_N_DOT_V, 1.0);
    let halfway = normalize(view + light + s.normal * 1e-5); // view and light can be opposite
    let alpha = max(s.roughness * s.roughness, MIN_GGX_ALPHA);
    let specular = min(ggx_distribution(s.normal, halfway, alpha) * ggx_visibility(n_dot_v, n_dot_l, alpha) * n_dot_l, MAX_SPECULAR);
    let x = 1.0 - saturate(dot(view, halfway));
    let fresnel = lobes.f0 + lobes.grazing * (x * x * x * x * x);
    return lobes.diffuse_albedo * (n_dot_l / PI) + fresnel * specular;
}

// A thin surface transmits `translucency` times the diffuse light that it reflects. This dims both, where together they would
// exceed what the specular lobe leaves.
fn translucent_lobes(lobes: Lobes, translucency: f32) -> Lobes {
    let limited = min(lobes.diffuse_albedo, (1.0 - lobes.specular_albedo) / (1.0 + translucency));
    return Lobes(select(lobes.diffuse_albedo, limited, translucency > 0.0), lobes.f0, lobes.grazing, lobes.specular_albedo);
}

// The share of the transmitted light that stays near its own direction. Chosen by eye.
const FORWARD_SCATTERING = 0.25;

// reflect_light for a light behind the surface: Lambertian transmission, with a lobe around the light's direction
// (after Barré-Brisebois and Bouchard 2011). The lobe is 3 cos⁴, which keeps the energy at normal incidence.
fn transmit_light(s: Shading, lobes: Lobes, translucency: f32, view: vec3f, light: vec3f) -> vec3f {
    let x = saturate(-dot(view, light));
    return lobes.diffuse_albedo * (translucency * saturate(-dot(s.normal, light)) / PI * mix(1.0, 3.0 * x * x * x * x, FORWARD_SCATTERING));
}

// Image-based lighting by the split sum (Karis 2013): the radiance toward `view` from all but the direct lights.
// `diffuse_light` is irradiance over pi, from sky_irradiance or a lightmap. `occlusion` is the ambient occlusion, 1 in the open.
fn reflect_environment(s: Shading, lobes: Lobes, view: vec3f, diffuse_light: vec3f, occlusion: f32) -> vec3f {
    let cosine = dot(s.normal, view);
    let n_dot_v = clamp(cosine, MIN_N_DOT_V, 1.0);
    let alpha = s.roughness * s.roughness;
    // The dominant direction, which leans toward the normal with roughness, and the specular occlusion, follow Lagarde and de Rousiers 2014.
    // The normal is lengthened a little so that the mix cannot be zero when it faces away from the eye.
    let dominant = normalize(mix(2.0 * max(cosine, 0.0) * s.normal - view, s.normal * 1.001, alpha * alpha));
    let specular_occlusion = saturate(pow(n_dot_v + occlusion, exp2(-16.0 * alpha - 1.0)) - 1.0 + occlusion);
    // Where a lightmap has less light than the open sky gives, the sky is partly hidden. The reflection then fades to the lightmap's light.
    let sky_visibility = saturate((dot(diffuse_light, vec3f(1.0)) + 1e-6) / (dot(sky_irradiance(s.normal), vec3f(1.0)) + 1e-6));
    let reflected = mix(diffuse_light, environment_radiance(dominant, s.roughness), sky_visibility * sky_visibility);
    return lobes.diffuse_albedo * diffuse_light * occlusion + lobes.specular_albedo * reflected * max(specular_occlusion, step(1.0, occlusion));
}
