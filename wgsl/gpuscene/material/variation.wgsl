// Macro variation. From afar a texture averages to one colour, so its own maps are overlaid at two larger scales to stand in
// for the ground's large features. Noise warps and mottles them, so that they do not seem to repeat.
// Every constant here is empirical, and affects only the look.
#import gpuscene/material/surface
#import common/noise

// Level 0 is the maps as they are, and each of two more levels is this many times as large as the one before.
const VARIATION_MAGNIFICATION = 11.0;

// Ranges of log2(repeats per pixel). A level fades in as a repeat of the level before shrinks from 64 pixels to 12.
const VARIATION_FADE_IN = vec2f(-6.0, -3.6);
// At a variation of 1, that happens this many octaves sooner.
const VARIATION_LEAD = 2.0;
// A level mostly fades out again as its own repeat shrinks from 45 pixels to 11, where it would start to form a pattern.
const VARIATION_FADE_OUT = vec2f(-5.5, -3.5);
const VARIATION_FADE_OUT_DEPTH = 0.7;
const VARIATION_ALBEDO_STRENGTH = 0.8;

// Lengths in metres, before a level's magnification.
const WARP_CELL_SIZE = 3.1;
const WARP_AMPLITUDE = 0.3;
const MOTTLE_CELL_SIZES = vec2f(4.3, 1.3);
// In stops: a change of brightness, and a shift between warm and cool.
const MOTTLE_BRIGHTNESS = 0.3;
const MOTTLE_TINT = vec3f(0.07, 0.015, -0.05);

// The surface that a blend's maps give, with their variation. One loop serves all levels, so there is one copy of the sampling code.
fn sample_materials(blend: MaterialBlend, relief: ReliefSample, footprint: TextureFootprint) -> Surface {
    let at = footprint.at;
    let a = material_at(blend.materials.x);
    let b = material_at(blend.materials.y);
    let variation = select(dot(relief.material_weights, vec2f(a.variation, b.variation)), 0.0, footprint.space == SPACE_UV);
    let repeats_per_pixel = sqrt(length(at.dpdx) * length(at.dpdy)) * dot(relief.material_weights, vec2f(a.repeats_u, b.repeats_u));

    let octaves = log2(repeats_per_pixel / vec2f(1.0, VARIATION_MAGNIFICATION)) + VARIATION_LEAD * variation * variation * variation * variation;
    let fades_in = smoothstep(vec2f(VARIATION_FADE_IN.x), vec2f(VARIATION_FADE_IN.y), octaves); // of levels 1 and 2
    let levels = 1u + u32(fades_in.x * variation > 0.0) + u32(fades_in.y * variation > 0.0);

    var surface = Surface();
    var scale = 1.0;
    for (var level = 0u; level < levels; level++) {
        let fade_in = select(fades_in.x, fades_in.y, level == 2u);
        var scaled = at;
        var noise = vec4f(0.0);
        if level > 0u {
            let p = NOISE_ROTATION * at.world / scale;
            noise = value_noise(p / MOTTLE_CELL_SIZES.x) + 0.5 * value_noise(p / MOTTLE_CELL_SIZES.y);
            let warped = at.world / scale + WARP_AMPLITUDE * value_noise(p / WARP_CELL_SIZE).xyz;
            scaled = Footprint(warped, at.world, at.normal, at.dpdx / scale, at.dpdy / scale);
        }
        let s = blend_projections(blend, relief.first_weights * relief.material_weights.x, relief.second_weights * relief.material_weights.y,
            TextureFootprint(footprint.space, scaled, footprint.units_per_metre), level > 0u);
        if level == 0u {
            surface = s;
        } else {
            let weight = fade_in * (1.0 - VARIATION_FADE_OUT_DEPTH * smoothstep(VARIATION_FADE_OUT.x, VARIATION_FADE_OUT.y, log2(repeats_per_pixel / scale)));
            let mottle = exp2(fade_in * variation * (MOTTLE_BRIGHTNESS * noise.w + noise.x * MOTTLE_TINT));
            surface.albedo = saturate(surface.albedo * mix(vec3f(1.0), s.albedo, weight * VARIATION_ALBEDO_STRENGTH) * mottle);
            surface.normal = normalize(surface.normal + (s.normal - at.normal) * weight);
        }
        scale = scale * VARIATION_MAGNIFICATION;
    }
    return surface;
}
