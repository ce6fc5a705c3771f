// Which materials cover a point of the terrain. Layer i wears material i of the palette.
#import terrain/types
#import material/palette
#import common/noise

// A border is soft over this many degrees and this share of the terrain's heights,
const SOFTNESS = vec2f(4.0, 0.025);
// and noise moves it by about this much.
const RAGGEDNESS = vec2f(5.0, 0.07);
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
    let range = terrain.layers[layer];
    let short_by = vec2f(range.x - slope, max(range.z - altitudes.y, altitudes.x - range.w) / terrain.ruggedness) / RAGGEDNESS;
    return saturate(2.0 - max(short_by.x, short_by.y));
}

fn terrain_coat(base: vec3f, normal: vec3f) -> Coat {
    if terrain.layer_count == 1u {
        return Coat(vec2u(0u), vec2f(1.0, 0.0));
    }
    let world = base + terrain.eye;
    let turned = NOISE_TURN * world;
    let broad = value_noise(turned / 260.0);
    let middling = value_noise(turned / 47.0);
    let fine = value_noise(turned / 7.0);
    let noise = vec2f(broad.w * 0.6 + middling.w * 0.8 + fine.w * 0.5, broad.x * 0.3 + broad.w * 0.6 + middling.w * 0.35 + fine.w * 0.1);
    let unit = vec2f(1.0, terrain.ruggedness);
    let here = vec2f(degrees(acos(min(normal.y, 1.0))), world.y) + noise * RAGGEDNESS * unit;

    // From the top layer down, each takes its share of what is left. Keep the three greatest.
    var left = 1.0;
    var shares = vec3f(0.0);
    var best = vec2u(0u);
    for (var above = terrain.layer_count; above > 0u; above--) {
        let layer = above - 1u;
        let range = terrain.layers[layer];
        let inside = smoothstep(vec2f(-1.0), vec2f(1.0), min(here - range.xz, range.yw - here) / (SOFTNESS * unit));
        let share = left * select(inside.x * inside.y, 1.0, layer == 0u);
        left -= share;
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
    return Coat(best, weights / (weights.x + weights.y));
}
