// Sun, sky and haze on a surface.
#import render/brdf
#import render/terrain_hit

@group(0) @binding(6) var daylight: texture_2d<f32>;

const PENUMBRA = 0.035;     // half its width, as a sine; wider than the sun's, to hide the horizon's texels
const GROUND_ALBEDO = vec3f(0.16, 0.16, 0.12); // of the surroundings that bounce sunlight
const HAZE_HEIGHT = 1.2;    // over which haze thins by e, in multiples of the terrain's ruggedness

// The haze's optical depth from the eye to a point: its density falls exponentially with height.
fn haze_depth(position: vec3f) -> f32 {
    let scale = max(HAZE_HEIGHT * terrain.ruggedness, 0.02 * length(terrain_extent()));
    let floor = mix(terrain.low, terrain.high, 0.2);
    let ends = max(vec2f(terrain.eye.y, terrain.eye.y + position.y) - floor, vec2f(0.0)) / scale;
    let climb = max(abs(ends.x - ends.y), 1e-3);
    return frame.haze * length(position) * exp(-min(ends.x, ends.y)) * (1.0 - exp(-climb)) / climb;
}

fn radiance_of(hit: Hit, surface: Surface) -> vec3f {
    let view = -normalize(hit.position);
    let sky = textureSampleLevel(daylight, terrain_filter, hit.footprint.world.xz / terrain_extent() + 0.5, 0.0);

    // No bump catches the light on ground that has turned well away from it.
    var lit = smoothstep(-0.12, 0.06, dot(hit.footing.normal, frame.sun));
    if frame.shadows != 0u {
        lit = lit * smoothstep(-PENUMBRA, PENUMBRA, frame.sun.y - sky.x);
        if lit > 0.0 {
            lit = lit * relief_shadow(hit.coat, hit.footing, frame.sun, hit.pixel);
        }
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
