// Daylight on a terrain: for each texel of its overview, how much of the sky is open.
#import gpuscene/terrain/types

@group(0) @binding(0) var daylight_out: texture_storage_2d<rgba8unorm, write>;

const SKY_DIRECTIONS = 6u;
const SKY_STEPS = 5u;

// The sine of the horizon's elevation along a bearing. Steps grow evenly from a texel to `farthest` metres.
fn horizon(uv: vec2f, bearing: vec2f, steps: u32, farthest: f32) -> f32 {
    let texels = terrain_extent() / vec2f(textureDimensions(terrain_overview));
    let texel = max(texels.x, texels.y);
    let growth = pow(max(farthest / texel, 1.0), 1.0 / f32(steps - 1u));
    let here = overview_height(textureSampleLevel(terrain_overview, terrain_filter, uv, 0.0));
    var steepest = -10.0;
    var travel = texel;
    for (var i = 0u; i < steps; i++) {
        let there = uv + bearing * travel / terrain_extent();
        // A mip about half the size of the stride, so that no ridge is stepped over.
        let mip = log2(max(travel * min(growth - 1.0, 0.5) / texel * 0.5, 1.0));
        let rise = overview_height(textureSampleLevel(terrain_overview, terrain_filter, there, mip)) - here;
        steepest = max(steepest, select(-10.0, rise / travel, all(there == saturate(there))));
        travel = travel * growth;
    }
    return steepest / sqrt(1.0 + steepest * steepest);
}

@compute @workgroup_size(8, 8)
fn bake_daylight(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(daylight_out);
    if any(id.xy >= size) {
        return;
    }
    let uv = (vec2f(id.xy) + 0.5) / vec2f(size);
    let across = length(terrain_extent());
    var open = 0.0;
    for (var i = 0u; i < SKY_DIRECTIONS; i++) {
        let angle = (f32(i) + 0.25) * 6.2831853 / f32(SKY_DIRECTIONS);
        open += 1.0 - saturate(horizon(uv, vec2f(cos(angle), sin(angle)), SKY_STEPS, min(across, terrain.ruggedness)));
    }
    textureStore(daylight_out, id.xy, vec4f(open / f32(SKY_DIRECTIONS)));
}
