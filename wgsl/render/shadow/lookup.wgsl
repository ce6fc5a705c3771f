// Percentage-closer filtering (Reeves et al. 1987) with a receiver-plane bias (Isidoro 2006).
//
// A texel shadows a point only if the caster in it stands above the point's own tangent plane. No bias moves the lookup
// sideways, so a shadow keeps its length however low the light is.
#import render/shadow/lights

@group(0) @binding(AT_SHADOW_MAPS) var shadow_maps: texture_2d_array<u32>; // the bits of reversed depths
// In x, the factor by which the triangle budget raised the error of each light's casters.
@group(0) @binding(AT_CASTER_BUDGET_SCALES) var<uniform> caster_budget_scales: array<vec4f, MAX_LIGHTS>;

struct Receiver {
    position: vec3f,
    to_light: vec3f,
    planes: mat2x3f, // the normals of two planes through the point; a caster under either is taken for the receiver itself
    bias: f32,       // as is one within this many metres above them
}

// Tilts a normal toward a light until their dot product has some minimum. A plane that faced away would discount every caster.
fn receiver_plane(normal: vec3f, to_light: vec3f, min_cosine: f32) -> vec3f {
    return normal + to_light * max(min_cosine - dot(normal, to_light), 0.0);
}

// A tent filter over four texels in a row. Odd and even texels have the same total weight, so a dithered caster shows no pattern.
fn tent_weights(t: f32) -> vec4f {
    return vec4f(1.0 - t, 2.0 - t, 1.0 + t, t) / 4.0;
}

// The receiver may curve away from its planes, so the bias grows by these shares of a texel and of the tap's distance. Both were chosen by eye.
const BIAS_PER_TEXEL = 0.15;
const BIAS_PER_DISTANCE = 0.3;

// The share of the light that reaches a point, over 4x4 texels.
fn filter_shadow(map: ShadowMap, orthographic: bool, r: Receiver) -> f32 {
    let local = (r.position - map.origin) * mat3x3f(map.right, map.up, map.to_light);
    let light_depth = max(-local.z, 1e-12);
    let texel = 2.0 * map.half_width / map.texels * select(light_depth, 1.0, orthographic); // in metres
    // The clamp keeps all 16 taps inside this map.
    let at = clamp(vec2f(local.x, -local.y) / texel + (0.5 * map.texels - 0.5), vec2f(1.0), vec2f(map.texels - 2.001));
    let first = vec2i(floor(at) + map.corner) - 1;
    let within = fract(at);

    // The height over each plane that is gained in a metre along a row, down a column and toward the light.
    let by_row = map.right * r.planes;
    let by_column = -map.up * r.planes;
    let by_light = r.to_light * r.planes;
    let x = (vec4f(-1.0, 0.0, 1.0, 2.0) - within.x) * texel;
    let column_weights = tent_weights(within.x);
    var row_weights = tent_weights(within.y);
    var shadow = 0.0;
    for (var row = 0; row < 4; row++) {
        let start = first + vec2i(0, row);
        let stored = bitcast<vec4f>(vec4u(textureLoad(shadow_maps, start, map.layer, 0).x, textureLoad(shadow_maps, start + vec2i(1, 0), map.layer, 0).x,
            textureLoad(shadow_maps, start + vec2i(2, 0), map.layer, 0).x, textureLoad(shadow_maps, start + vec2i(3, 0), map.layer, 0).x));
        // How many metres nearer the light each caster is, and how many above the planes.
        let nearer = select((light_depth - map.depth_scale / max(stored, vec4f(1e-20))) * (length(local) / light_depth),
            stored * map.depth_scale - (map.half_width + local.z), orthographic);
        let y = (f32(row - 1) - within.y) * texel;
        let above = min(x * by_row.x + y * by_column.x + nearer * by_light.x, x * by_row.y + y * by_column.y + nearer * by_light.y);
        let bias = r.bias + BIAS_PER_TEXEL * texel + BIAS_PER_DISTANCE * sqrt(x * x + y * y);
        // A caster fades in between the bias and one and a half times it. A depth of 0 is no caster.
        shadow += row_weights.x * dot(column_weights, saturate(2.0 * min(above, nearer) / bias - 2.0) * vec4f(stored > vec4f(0.0)));
        row_weights = row_weights.yzwx;
    }
    return 1.0 - shadow;
}

// The share of a light that its shadow maps let through to a point.
fn shadow_visibility(light: Light, r: Receiver) -> f32 {
    let directional = light.range == 0.0;
    // The maps to read, and their weights: the first two cascades that hold the point, or the cube's face that looks toward it.
    var chosen = vec2u(0u);
    var weights = vec2f(0.0);
    var best_cosine = -2.0;
    for (var i = light.first_map; i < light.first_map + light.maps; i++) {
        let map = lighting.maps[i];
        let inside = saturate((1.0 - distance(r.position, map.origin) / map.half_width) / CASCADE_FADE);
        let cosine = dot(map.to_light, r.to_light);
        if select((cosine > best_cosine), (weights.x == 0.0), directional) {
            chosen.x = i;
            weights.x = select(1.0, inside, directional);
            best_cosine = cosine;
        } else if directional && weights.y == 0.0 && inside > 0.0 {
            chosen.y = i;
            weights.y = 1.0 - weights.x;
        }
    }
    var sum = 0.0;
    for (var i = 0u; i < u32(weights.x > 0.0) + u32(weights.y > 0.0); i++) {
        sum += weights[i] * filter_shadow(lighting.maps[chosen[i]], directional, r);
    }
    return select(1.0, sum / (weights.x + weights.y), weights.x > 0.0);
}
