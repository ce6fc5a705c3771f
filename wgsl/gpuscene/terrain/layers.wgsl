// Which materials cover a point of the terrain. Layer i uses material i of the material table.
#import gpuscene/terrain/look
#import gpuscene/material/table

// A border is soft over this many degrees and this share of the terrain's heights,
const SOFTNESS = vec2f(4.0, 0.025);
// and noise moves it by about this much.
const RAGGEDNESS = vec2f(5.0, 0.07);
// A patch's edge is soft over this much of its noise.
const PATCH_SOFTNESS = 0.45;
// A layer with less of a say is not seen, and so need not be sampled.
const FAINT = 0.12;

// For each layer, 1 if it can lie on ground that is no steeper than some rise over run and within
// some altitudes, falling to 0 as that grows unlikely. More ground never gives less.
fn layers_within(steepest: f32, altitudes: vec2f) -> mat2x4f {
    let slope = degrees(atan(steepest));
    return mat2x4f(
        vec4f(1.0, layer_within(1u, slope, altitudes), layer_within(2u, slope, altitudes), layer_within(3u, slope, altitudes)),
        vec4f(layer_within(4u, slope, altitudes), layer_within(5u, slope, altitudes), layer_within(6u, slope, altitudes), layer_within(7u, slope, altitudes)));
}

fn layer_within(layer: u32, slope: f32, altitudes: vec2f) -> f32 {
    let range = look.ranges[layer];
    let short_by = vec2f(range.x - slope, max(range.z - altitudes.y, altitudes.x - range.w) / look.ruggedness) / RAGGEDNESS;
    return select(saturate(2.0 - max(short_by.x, short_by.y)), 1.0, layer < 4u * look.splat_count);
}

// The weights that the splat maps give to the layers that there are.
fn splat_weights(base: vec3f, pixel: f32) -> mat2x4f {
    var first = vec4f(0.0);
    var second = vec4f(0.0);
    for (var i = 0u; i < min(look.splat_count, 2u); i++) {
        let uv = base.xz * look.splat_window.xy + look.splat_window.zw;
        let texel = textureSampleLevel(terrain_pictures, terrain_filter, uv, look.drape_count + i, picture_mip(0.7 * pixel * look.splat_window.xy));
        second = select(vec4f(0.0), texel, 4u * i + vec4u(0u, 1u, 2u, 3u) < vec4u(look.layer_count));
        if i == 0u {
            first = second;
            second = vec4f(0.0);
        }
    }
    return mat2x4f(first, second);
}

// The share of a point that a layer's rules claim. `here` is its slope and altitude, and `wander` the noise in them.
fn layer_claim(layer: u32, base: vec3f, here: vec2f, wander: vec2f, pixel: f32) -> f32 {
    let range = look.ranges[layer];
    let patches = look.patches[layer];
    let unit = vec2f(1.0, look.ruggedness) * patches.x;
    let moved = here + wander * RAGGEDNESS * unit;
    let inside = smoothstep(vec2f(-1.0), vec2f(1.0), min(moved - range.xz, range.yw - moved) / (SOFTNESS * unit));
    let claim = inside.x * inside.y;
    let noise = fractal_noise(layer, base, select(0u, u32(patches.z), claim > 0.0), pixel).y;
    return claim * select(1.0, smoothstep(-1.0, 1.0, (noise - patches.y) / (PATCH_SOFTNESS * patches.x)), patches.z > 0.0);
}

// The material blend in full detail, as vertices take it.
fn terrain_blend(base: vec3f, normal: vec3f) -> MaterialBlend {
    return terrain_blend_filtered(base, normal, 0.0);
}

// The material blend without the detail that is finer than a pixel of some size.
fn terrain_blend_filtered(base: vec3f, normal: vec3f, pixel: f32) -> MaterialBlend {
    let several = look.layer_count > 1u;
    let wander = fractal_noise(BORDER_NOISE, base, select(0u, look.border_octaves, several), pixel) * vec2f(0.55, 0.65);
    let here = vec2f(degrees(acos(min(normal.y, 1.0))), base.y + terrain.eye.y);
    let painted = splat_weights(base, pixel);
    let paint = dot(painted[0] + painted[1], vec4f(1.0));

    // From the top layer down, each takes its share of what is left. Keep the three greatest.
    var left = saturate(1.0 - paint);
    var shares = vec3f(0.0);
    var best = vec2u(0u);
    for (var above = min(look.layer_count, 8u); above > 0u; above--) {
        let layer = above - 1u;
        var share = left;
        if layer > 0u {
            share = left * layer_claim(layer, base, here, wander, pixel);
        }
        left -= share;
        share += select(painted[0], painted[1], layer >= 4u)[layer & 3u] / max(paint, 1.0);
        if share > shares.x {
            shares = vec3f(share, shares.xy);
            best = vec2u(layer, best.x);
        } else if share > shares.y {
            shares = vec3f(shares.x, share, shares.y);
            best.y = layer;
        } else {
            shares.z = max(shares.z, share);
        }
    }
    // Less the third, the second is nothing when they change places, so the surface stays continuous.
    let weights = max(shares.xy - max(shares.z, FAINT), vec2f(1e-4, 0.0));
    return MaterialBlend(best, weights / (weights.x + weights.y));
}
