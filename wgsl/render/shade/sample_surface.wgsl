// From a parallax hit and its material to a G-buffer sample. Deferred and forward shading both call this.
#import render/shade/gbuffer
#import render/shade/micro_shadow
#import render/shadow/lights
#import render/visibility/camera_ray
#if BAKED
#import gpuscene/lightmap/lookup
#endif

#if TERRAIN
#import render/shade/sky_visibility_map

// An object has the ground's horizon until it is well above the ground: between these shares of the terrain's range of heights.
const HORIZON_FADE = vec2f(0.05, 0.4);

fn visible_sky(hit: Hit) -> f32 {
    let uv = hit.footprint.world.xz / terrain_extent() + 0.5;
    let above = hit.footprint.world.y - overview_height(textureSampleLevel(terrain_overview, terrain_filter, uv, 0.0));
    let clear = select(1.0, smoothstep(HORIZON_FADE.x, HORIZON_FADE.y, above / terrain.height_span), all(uv == saturate(uv)));
    return mix(textureSampleLevel(sky_visibility, terrain_filter, uv, 0.0).x, 1.0, select(0.0, clear, hit.interaction.on_mesh));
}
#else
fn visible_sky(hit: Hit) -> f32 {
    return 1.0;
}
#endif

// A point of a triangle, as it was rasterised.
struct TrianglePoint {
    position: vec3f,
    normal: vec3f, // the triangle's, on the side that is seen
    data: vec3f,   // interpolated from the vertices
    root: u32,
}

// A coarse mesh with smooth normals would shadow itself near the terminator, so it gets up to this much more bias, in pixels.
const TERMINATOR_BIAS_PX = 5.0;
// It gets all of it once the triangle's normal is this far from the smooth one, in radians.
const FACETED_TILT = 0.04;

fn sample_surface(point: TrianglePoint, hit: Hit, surface: Surface) -> GBufferSample {
    var normal = surface.normal;
    var base_normal = hit.footprint.normal;
    var back = false;
    let options = material_at(hit.interaction.blend.materials.x).options;
    if (options & OPTION_FLAT) != 0u {
        back = dot(point.normal, base_normal) < 0.0;
        normal = point.normal;
        base_normal = point.normal;
    } else if (options & (OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u
        && dot(point.normal, base_normal) < 0.0 && dot(ray_direction(hit.position), base_normal) > 0.0 {
        back = true;
        normal = -normal;
        base_normal = -base_normal;
    } else if !hit.interaction.on_mesh {
        // On a ridge, a triangle can show a point of the slope behind, which would be a dark speck. Its normals are mirrored to face the eye.
        let mirror = 2.0 * max(dot(ray_direction(hit.position), base_normal), 0.0) * ray_direction(hit.position);
        normal = normalize(normal - mirror);
        base_normal -= mirror;
    }

    // An impostor's card faces the eye, so its own normal would shut out light from the side.
    base_normal = select(base_normal, normal, hit.interaction.shadow_bias > 0.0);

    let relief = relief_range(hit.interaction.blend);
    let tilt = distance(point.normal, base_normal);
    // The bias fades out again from 0.375 to 0.5: such a tilt is a crease, where the normal from the depth buffer is wrong.
    let faceted = select(0.0, saturate(min(tilt / FACETED_TILT, 4.0 - 8.0 * tilt)), hit.interaction.on_mesh && relief.y - relief.x < hit.pixel_size);
    let shadow_bias_px = (max(dot(point.position - hit.position, base_normal), 0.0) + hit.interaction.shadow_bias) / hit.pixel_size + TERMINATOR_BIAS_PX * faceted;

    var parallax_shadows = vec4f(1.0);
    for (var i = 0u; i < select(0u, min(lighting.count, PARALLAX_SHADOW_LIGHTS), is_lit()); i++) {
        let light = lighting.lights[i];
        let to_light = direction_to_light(light, hit.position);
        if light.maps > 0u && dot(normal, to_light) > 0.0 { // a point that faces away is unlit whatever its shadow
            let marched = hit_shadow(hit, to_light);
            let shadow = mix(micro_shadow(surface.occlusion, relief.y > relief.x, base_normal, to_light), marched.x, marched.y);
            parallax_shadows = select(parallax_shadows, vec4f(shadow), vec4u(i) == vec4u(0u, 1u, 2u, 3u));
        }
    }

    var baked = vec4f(0.0);
#if BAKED
    baked = baked_light(point.root, point.data, hit.footprint.world, normal, back);
#endif
    let alpha = select(1.0, surface.alpha, (options & OPTION_BLEND) != 0u && hit.interaction.on_mesh);
    // The G-buffer has room for only one of translucency and metallic, so a point that is mostly metal lets no light through.
    let translucency = select(0.0, material_at(hit.interaction.blend.materials.x).translucency, TRANSLUCENCY && hit.interaction.on_mesh && surface.metallic < 0.5);
    let metallic = select(surface.metallic, 0.0, translucency > 0.0);
    return GBufferSample(hit.position, alpha, surface.albedo, metallic, normal, surface.smoothness, surface.emission, surface.occlusion,
        base_normal, shadow_bias_px, parallax_shadows, select(vec3f(visible_sky(hit)), baked.rgb, baked.a > 0.5), baked.a > 0.5, translucency);
}
