// Reflection: Lambert for diffuse, and GGX microfacets for specular (Walter et al. 2007).
#import material/surface
#import render/sky

const DIELECTRIC_REFLECTANCE = 0.04; // head on, for an index of refraction of 1.5

fn distribution_ggx(n_h: f32, alpha: f32) -> f32 {
    let k = alpha / (1.0 - n_h * n_h * (1.0 - alpha * alpha));
    return k * k / PI;
}

// Height-correlated Smith masking (Heitz 2014), with the microfacet model's denominator.
fn visibility_smith(n_v: f32, n_l: f32, alpha: f32) -> f32 {
    let a2 = alpha * alpha;
    return 0.5 / (n_l * sqrt(n_v * n_v * (1.0 - a2) + a2) + n_v * sqrt(n_l * n_l * (1.0 - a2) + a2));
}

fn fresnel_schlick(head_on: vec3f, v_h: f32) -> vec3f {
    return head_on + (1.0 - head_on) * pow(max(1.0 - v_h, 1e-4), 5.0);
}

fn reflectance_of(s: Surface) -> vec3f {
    return mix(vec3f(DIELECTRIC_REFLECTANCE), s.albedo, s.metallic);
}

// Radiance toward `view` for unit irradiance from `light`. Both point away from the surface.
fn reflect_light(s: Surface, view: vec3f, light: vec3f) -> vec3f {
    let n_l = saturate(dot(s.normal, light));
    let n_v = max(dot(s.normal, view), 0.1); // a mapped normal can face away
    let halfway = normalize(view + light + s.normal * 1e-4);
    let alpha = max((1.0 - s.smoothness) * (1.0 - s.smoothness), 0.02);
    let specular = distribution_ggx(saturate(dot(s.normal, halfway)), alpha) * visibility_smith(n_v, n_l, alpha)
        * fresnel_schlick(reflectance_of(s), dot(view, halfway));
    return (s.albedo * (1.0 - s.metallic) / PI + specular * s.occlusion) * n_l;
}

// Radiance under even light of radiance 1.
fn reflect_ambient(s: Surface) -> vec3f {
    return (s.albedo * (1.0 - s.metallic) + reflectance_of(s) * mix(0.25, 1.0, max(s.smoothness, s.metallic))) * s.occlusion;
}
