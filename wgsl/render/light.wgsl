// Sun, sky and haze on a surface.
#import render/brdf
#import render/frame
#import scene/hit

const PENUMBRA = 0.035;     // half its width, as a sine; wider than the sun's, to hide the horizon's texels
const GROUND_ALBEDO = vec3f(0.16, 0.16, 0.12); // of the surroundings that bounce sunlight
const HAZE_HEIGHT = 1.2;    // over which haze thins by e, in multiples of the terrain's ruggedness
const OPEN_AIR = vec2f(-1.0, 1.0);

#if TERRAIN
@group(0) @binding(6) var daylight: texture_2d<f32>;

// The haze's optical depth from the eye to a point: its density falls exponentially with height.
fn haze_depth(position: vec3f) -> f32 {
    let scale = max(HAZE_HEIGHT * terrain.ruggedness, 0.02 * length(terrain_extent()));
    let floor = mix(terrain.low, terrain.high, 0.2);
    let ends = max(vec2f(terrain.eye.y, terrain.eye.y + position.y) - floor, vec2f(0.0)) / scale;
    let climb = max(abs(ends.x - ends.y), 1e-3);
    return frame.haze * length(position) * exp(-min(ends.x, ends.y)) * (1.0 - exp(-climb)) / climb;
}


// The sine of the horizon toward the sun, and the share of the sky that is open.
fn surroundings(hit: Hit) -> vec2f {
    let uv = hit.footprint.world.xz / terrain_extent() + 0.5;
    let on_ground = textureSampleLevel(daylight, terrain_filter, uv, 0.0).xy;
    // An object sees the ground's horizon until it is well above the ground, or off the map.
    let above = hit.footprint.world.y - overview_height(textureSampleLevel(terrain_overview, terrain_filter, uv, 0.0));
    let clear = select(1.0, smoothstep(0.05, 0.4, above / terrain.ruggedness), all(uv == saturate(uv)));
    return mix(on_ground, OPEN_AIR, select(0.0, clear, hit.spot.on_mesh));
}
#else
fn haze_depth(position: vec3f) -> f32 {
    return frame.haze * length(position);
}

fn surroundings(hit: Hit) -> vec2f {
    return OPEN_AIR;
}
#endif

// `facing` is the base surface's normal on the side that is seen.
fn radiance_of(hit: Hit, surface: Surface, facing: vec3f) -> vec3f {
    let view = -normalize(hit.position);
    let sky = surroundings(hit);

    // No bump catches the light on ground that has turned well away from it.
    var lit = smoothstep(-0.12, 0.06, dot(facing, frame.sun));
    if frame.shadows != 0u {
        lit = lit * smoothstep(-PENUMBRA, PENUMBRA, frame.sun.y - sky.x);
        // Relief that is too small to march still shadows itself, the more so the lower the sun.
        var shadow = pow(max(surface.occlusion, 0.01), 0.45 / max(dot(facing, frame.sun), 0.15));
        if lit > 0.0 {
            let marched = hit_shadow(hit, frame.sun);
            shadow = mix(shadow, marched.x, marched.y);
        }
        lit = lit * shadow;
    }
    let sun = sunlight(frame.sun);
    let open = sky.y * (0.6 + 0.4 * surface.normal.y);
    let bounce = GROUND_ALBEDO * sun * saturate(frame.sun.y) / PI;
    // The sky is brighter on the sun's side, which gives shape to what lies in shadow.
    let toward_sun = 1.0 + 0.55 * dot(surface.normal.xz, frame.sun.xz);
    let ambient = mix(bounce, skylight(frame.sun) * toward_sun, open);
    let radiance = reflect_light(surface, view, frame.sun) * sun * lit + reflect_ambient(surface) * ambient;
    return through_haze(radiance, -view, frame.sun, haze_depth(hit.position));
}
