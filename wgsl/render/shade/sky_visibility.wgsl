// How much of the sky each place on a terrain sees, from its horizon in a few directions (after Max 1988).
#import gpuscene/terrain/types

@group(0) @binding(AT_SKY_VISIBILITY_OUT) var sky_visibility_out: texture_storage_2d<rgba8unorm, write>;

const SKY_DIRECTIONS = 6u;
const SKY_STEPS = 5u;
const NO_HORIZON = -10.0; // a slope far below level, for samples off the terrain's edge
const FULL_TURN = 6.2831853;

// The sine of the horizon's elevation in a direction. Samples are spaced geometrically, from one texel away to `farthest` metres.
fn horizon_sine(uv: vec2f, direction: vec2f, steps: u32, farthest: f32) -> f32 {
    let texel_size = terrain_extent() / vec2f(textureDimensions(terrain_overview));
    let texel = max(texel_size.x, texel_size.y);
    let growth = pow(max(farthest / texel, 1.0), 1.0 / f32(steps - 1u));
    let height = overview_height(textureSampleLevel(terrain_overview, terrain_filter, uv, 0.0));
    var max_slope = NO_HORIZON;
    var travelled = texel;
    for (var i = 0u; i < steps; i++) {
        let at = uv + direction * travelled / terrain_extent();
        // A mip whose texels are about half the stride, so that no ridge is stepped over.
        let mip = log2(max(travelled * min(growth - 1.0, 0.5) / texel * 0.5, 1.0));
        let rise = overview_height(textureSampleLevel(terrain_overview, terrain_filter, at, mip)) - height;
        max_slope = max(max_slope, select(NO_HORIZON, rise / travelled, all(at == saturate(at))));
        travelled = travelled * growth;
    }
    return max_slope / sqrt(1.0 + max_slope * max_slope);
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn map_sky_visibility(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(sky_visibility_out);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let diagonal = length(terrain_extent());
    var visible = 0.0;
    for (var i = 0u; i < SKY_DIRECTIONS; i++) {
        let angle = (f32(i) + 0.25) * FULL_TURN / f32(SKY_DIRECTIONS); // off the grid's axes
        // It looks as far as the terrain is high: nothing beyond that can rise above 45 degrees.
        visible += 1.0 - saturate(horizon_sine(uv, vec2f(cos(angle), sin(angle)), SKY_STEPS, min(diagonal, terrain.height_span)));
    }
    textureStore(sky_visibility_out, id.xy, vec4f(visible / f32(SKY_DIRECTIONS)));
}
