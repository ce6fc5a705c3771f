// Which materials cover a point of the terrain. Layer i uses material i of the material table.
// A value for each of the eight layers is a mat2x4f. The constants here are artistic choices.
#import gpuscene/terrain/appearance
#import gpuscene/terrain/noise
#import gpuscene/material/table

// The width of a layer's border, and roughly how far noise moves it: in degrees of slope, and in shares of the altitude unit.
const LAYER_BORDER_WIDTH = vec2f(4.0, 0.025);
const LAYER_BORDER_JITTER = vec2f(5.0, 0.07);
// Scales the two sums of the borders' noise, for slope and for altitude.
const LAYER_BORDER_NOISE_SCALE = vec2f(0.55, 0.65);
// The width of the edge of a layer's patches, in units of their noise.
const LAYER_PATCH_EDGE_WIDTH = 0.45;
// A layer with a smaller weight would hardly show, and is not sampled.
const LAYER_MIN_WEIGHT = 0.12;

// For each layer, 1 if it can occur on ground with some maximum slope (rise over run) and range of altitudes, falling to 0 as that becomes unlikely.
// A steeper slope or a wider range never gives less, which keeps the errors of edges nested.
fn possible_layers(max_slope: f32, altitudes: vec2f) -> mat2x4f {
    let slope = degrees(atan(max_slope));
    return mat2x4f(
        vec4f(1.0, layer_possible(1u, slope, altitudes), layer_possible(2u, slope, altitudes), layer_possible(3u, slope, altitudes)),
        vec4f(layer_possible(4u, slope, altitudes), layer_possible(5u, slope, altitudes), layer_possible(6u, slope, altitudes), layer_possible(7u, slope, altitudes)));
}

// A splat map can put its layers anywhere.
fn layer_possible(layer: u32, slope: f32, altitudes: vec2f) -> f32 {
    let range = appearance.layer_ranges[layer];
    let shortfall = vec2f(range.x - slope, max(range.z - altitudes.y, altitudes.x - range.w) / appearance.altitude_unit) / LAYER_BORDER_JITTER;
    return select(saturate(2.0 - max(shortfall.x, shortfall.y)), 1.0, layer < 4u * appearance.splat_count);
}

// The weights from the splat maps, with zeros for layers that the terrain does not have.
fn splat_weights(base: vec3f, pixel: f32) -> mat2x4f {
    var first = vec4f(0.0);
    var second = vec4f(0.0);
    for (var i = 0u; i < min(appearance.splat_count, 2u); i++) {
        let uv = base.xz * appearance.splat_transform.xy + appearance.splat_transform.zw;
        let mip = terrain_image_mip(0.7 * pixel * appearance.splat_transform.xy); // 0.7 undoes the length of the diagonal
        let texel = textureSampleLevel(terrain_images, terrain_filter, uv, appearance.drape_count + i, mip);
        second = select(vec4f(0.0), texel, 4u * i + vec4u(0u, 1u, 2u, 3u) < vec4u(appearance.layer_count));
        if i == 0u {
            first = second;
            second = vec4f(0.0);
        }
    }
    return mat2x4f(first, second);
}

// How well a point meets a layer's rules, from 0 to 1. `here` is its slope in degrees and its altitude, and `jitter` is noise for each.
fn layer_coverage(layer: u32, base: vec3f, here: vec2f, jitter: vec2f, pixel: f32) -> f32 {
    let range = appearance.layer_ranges[layer];
    let rule = appearance.layer_noise[layer];
    let unit = vec2f(1.0, appearance.altitude_unit) * rule.x;
    let jittered = here + jitter * LAYER_BORDER_JITTER * unit;
    let in_range = smoothstep(vec2f(-1.0), vec2f(1.0), min(jittered - range.xz, range.yw - jittered) / (LAYER_BORDER_WIDTH * unit));
    let coverage = in_range.x * in_range.y;
    let noise = fractal_noise(layer, base, select(0u, u32(rule.z), coverage > 0.0), pixel).y;
    return coverage * select(1.0, smoothstep(-1.0, 1.0, (noise - rule.y) / (LAYER_PATCH_EDGE_WIDTH * rule.x)), rule.z > 0.0);
}

// The two strongest layers at a point of the base surface, in full detail, for vertices.
fn terrain_blend(base: vec3f, normal: vec3f) -> MaterialBlend {
    return terrain_blend_filtered(base, normal, 0.0);
}

// The same without the detail that is finer than a pixel, whose size is in metres.
fn terrain_blend_filtered(base: vec3f, normal: vec3f, pixel: f32) -> MaterialBlend {
#if ONE_LAYER
    // With constant weights, the compiler can lift the material out of every march. The index is 0, but as a constant
    // it would have shaders branch on a uniform buffer that Mesa mishandles: see docs/platforms.md.
    return single_material(appearance.layer_count - 1u);
#else
    let jitter = fractal_noise(TERRAIN_BORDER_NOISE, base, appearance.border_octaves, pixel) * LAYER_BORDER_NOISE_SCALE;
    let here = vec2f(degrees(acos(min(normal.y, 1.0))), base.y + terrain.eye_height);
    let splats = splat_weights(base, pixel);
    let splat_total = dot(splats[0] + splats[1], vec4f(1.0));

    // From the top layer down, each covers its share of what remains. This keeps the three largest weights.
    var remaining = saturate(1.0 - splat_total);
    var largest = vec3f(0.0);
    var best = vec2u(0u);
    for (var count = min(appearance.layer_count, TERRAIN_LAYERS); count > 0u; count--) {
        let layer = count - 1u;
        var weight = remaining;
        if layer > 0u {
            weight = remaining * layer_coverage(layer, base, here, jitter, pixel);
        }
        remaining -= weight;
        weight += select(splats[0], splats[1], layer >= 4u)[layer & 3u] / max(splat_total, 1.0);
        if weight > largest.x {
            largest = vec3f(weight, largest.xy);
            best = vec2u(layer, best.x);
        } else if weight > largest.y {
            largest = vec3f(largest.x, weight, largest.y);
            best.y = layer;
        } else {
            largest.z = max(largest.z, weight);
        }
    }
    // Subtracting the third weight makes the second 0 where the two change places, so the surface stays continuous.
    let weights = max(largest.xy - max(largest.z, LAYER_MIN_WEIGHT), vec2f(1e-4, 0.0));
    return MaterialBlend(best, weights / (weights.x + weights.y));
#endif
}
