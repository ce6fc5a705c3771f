// From a hit to what is seen there. Both paths call this, and through it the one surface function.
#import render/lamps
#import render/seen
#import render/sight
#if BAKED
#import gpuscene/lightmap/lookup
#endif

#if TERRAIN
@group(0) @binding(10) var daylight: texture_2d<f32>;

fn open_sky(hit: Hit) -> f32 {
    let uv = hit.footprint.world.xz / terrain_extent() + 0.5;
    // An object sees the ground's horizon until it is well above the ground, or off the map.
    let above = hit.footprint.world.y - overview_height(textureSampleLevel(terrain_overview, terrain_filter, uv, 0.0));
    let clear = select(1.0, smoothstep(0.05, 0.4, above / terrain.ruggedness), all(uv == saturate(uv)));
    return mix(textureSampleLevel(daylight, terrain_filter, uv, 0.0).x, 1.0, select(0.0, clear, hit.spot.on_mesh));
}
#else
fn open_sky(hit: Hit) -> f32 {
    return 1.0;
}
#endif

// A point as the geometry pass drew it.
struct Drawn {
    position: vec3f,
    normal: vec3f, // of its triangle, on the side that is seen
    data: vec3f,
    root: u32,
}

// Where a coarse mesh is shaded as if it were round, its facets shadow each other this many pixels deep.
const FACET_CLEARANCE = 5.0;

fn see(drawn: Drawn, hit: Hit, surface: Surface) -> Seen {
    var normal = surface.normal;
    var facing = hit.footprint.normal;
    var back = false;
    let options = materials[hit.spot.coat.materials.x].options;
    if (options & OPTION_FLAT) != 0u {
        back = dot(drawn.normal, facing) < 0.0;
        normal = drawn.normal;
        facing = drawn.normal;
    } else if (options & (OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u
        && dot(drawn.normal, facing) < 0.0 && dot(ray_to(hit.position), facing) > 0.0 {
        back = true;
        normal = -normal;
        facing = -facing;
    } else if !hit.spot.on_mesh {
        // On a ridge, a triangle can show a point of the slope behind. Turned to the eye, that is no speck.
        let turn = 2.0 * max(dot(ray_to(hit.position), facing), 0.0) * ray_to(hit.position);
        normal = normalize(normal - turn);
        facing -= turn;
    }

    let span = coat_span(hit.spot.coat);
    let tilt = distance(drawn.normal, facing); // a large one is a corner that the depth buffer mistook for a facet
    let faceted = select(0.0, saturate(min(tilt / 0.04, 4.0 - 8.0 * tilt)), hit.spot.on_mesh && span.y - span.x < hit.pixel);
    let clearance = max(dot(drawn.position - hit.position, facing), 0.0) / hit.pixel + FACET_CLEARANCE * faceted;

    var past_relief = vec4f(1.0);
    for (var i = 0u; i < select(0u, min(lighting.count, MARCHED_LAMPS), is_lit()); i++) {
        let lamp = lighting.lamps[i];
        if lamp.maps == 0u {
            continue;
        }
        let light = direction_to(lamp, hit.position);
        // Relief that is too small to march still shadows itself, the more so the lower the light.
        let unmarched = pow(max(surface.occlusion, 0.01), select(0.0, 0.45, span.y > span.x) / max(dot(facing, light), 0.15));
        let marched = hit_shadow(hit, light);
        past_relief = select(past_relief, vec4f(mix(unmarched, marched.x, marched.y)), vec4u(i) == vec4u(0u, 1u, 2u, 3u));
    }

    var baked = vec4f(0.0);
#if BAKED
    baked = baked_light(drawn.root, drawn.data, hit.footprint.world, normal, back);
#endif
    let alpha = select(1.0, surface.alpha, (options & OPTION_BLEND) != 0u && hit.spot.on_mesh);
    return Seen(hit.position, alpha, surface.albedo, surface.metallic, normal, surface.smoothness, surface.emission, surface.occlusion,
        facing, clearance, past_relief, select(vec3f(open_sky(hit)), baked.rgb, baked.a > 0.5), baked.a > 0.5);
}
