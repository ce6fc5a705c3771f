// From a texel of the layer cache to a G-buffer sample. It is the counterpart of sample_surface, and reads no terrain or material.
#import gpuscene/environment/resources
#import render/shade/layer_cache_lookup
#import render/shade/layer_cache_texel
#import render/shade/micro_shadow
#import render/shade/sky_visibility_map
#import render/shadow/lights

fn cached_sample(texel: vec2u, position: vec3f) -> GBufferSample {
    let s = unpack_cached_surface(texel);
    var shadows = vec4f(1.0);
    for (var i = 0u; i < min(lighting.count, PARALLAX_SHADOW_LIGHTS); i++) {
        let light = lighting.lights[i];
        let shadow = micro_shadow(s.occlusion, s.has_relief && light.maps > 0u, s.base_normal, direction_to_light(light, position));
        shadows = select(shadows, vec4f(shadow), vec4u(i) == vec4u(0u, 1u, 2u, 3u));
    }
    let to_uv = layer_cache.settings.sky_transform;
    let margin = 0.5 / vec2f(textureDimensions(sky_visibility)); // since the sampler repeats
    let sky = textureSampleLevel(sky_visibility, sky_sampler, clamp(position.xz * to_uv.xy + to_uv.zw, margin, 1.0 - margin), 0.0).x;
    return GBufferSample(position, 1.0, s.albedo, 0.0, s.normal, s.smoothness, vec3f(0.0), s.occlusion, s.base_normal, 0.0, shadows, vec3f(sky), false, 0.0);
}
