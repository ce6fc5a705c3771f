// Looking up shadow maps.
//
// A texel shadows a point only if what it holds stands above the point's own plane. So nothing moves the lookup
// sideways, and a shadow keeps its length however low the light is.
#import render/lamps

@group(0) @binding(11) var shadow_maps: texture_2d_array<u32>;

struct Receiver {
    position: vec3f,
    light: vec3f,    // toward it
    planes: mat2x3f, // the normals of two planes through the point; what lies under either is the surface itself
    margin: f32,     // and so is what lies this near to them, in metres
}

// A plane that faces away from the light would hide all that lies toward the light.
fn lit_plane(normal: vec3f, light: vec3f, least: f32) -> vec3f {
    return normal + light * max(least - dot(normal, light), 0.0);
}

// For four texels in a row: a tent, sampled bilinearly. Odd and even texels weigh the same, so dither does not show.
fn tent_weights(t: f32) -> vec4f {
    return vec4f(1.0 - t, 2.0 - t, 1.0 + t, t) / 4.0;
}

// The share of the light that reaches a point, over 4x4 texels.
fn filtered_shadow(map: ShadowMap, parallel: bool, r: Receiver) -> f32 {
    let local = (r.position - map.origin) * mat3x3f(map.right, map.up, map.toward);
    let ahead = max(-local.z, 1e-12);
    let texel = 2.0 * map.spread / map.texels * select(ahead, 1.0, parallel);
    let at = clamp(vec2f(local.x, -local.y) / texel + (0.5 * map.texels - 0.5), vec2f(1.0), vec2f(map.texels - 2.001));
    let first = vec2i(floor(at) + map.corner) - 1;
    let within = fract(at);

    // How far each plane falls for a metre along a row, down a column and toward the light.
    let by_row = map.right * r.planes;
    let by_column = -map.up * r.planes;
    let by_light = r.light * r.planes;
    let x = (vec4f(-1.0, 0.0, 1.0, 2.0) - within.x) * texel;
    let across = tent_weights(within.x);
    var down = tent_weights(within.y);
    var shadow = 0.0;
    for (var row = 0; row < 4; row++) {
        let start = first + vec2i(0, row);
        let stored = bitcast<vec4f>(vec4u(textureLoad(shadow_maps, start, map.layer, 0).x, textureLoad(shadow_maps, start + vec2i(1, 0), map.layer, 0).x,
            textureLoad(shadow_maps, start + vec2i(2, 0), map.layer, 0).x, textureLoad(shadow_maps, start + vec2i(3, 0), map.layer, 0).x));
        let nearer = select((ahead - map.depth_unit / max(stored, vec4f(1e-20))) * (length(local) / ahead),
            stored * map.depth_unit - (map.spread + local.z), parallel);
        let y = (f32(row - 1) - within.y) * texel;
        let above = min(x * by_row.x + y * by_column.x + nearer * by_light.x, x * by_row.y + y * by_column.y + nearer * by_light.y);
        // The surface may curve away from its planes, more so farther out.
        let margin = r.margin + 0.15 * texel + 0.3 * sqrt(x * x + y * y);
        shadow += down.x * dot(across, saturate(2.0 * min(above, nearer) / margin - 2.0) * vec4f(stored > vec4f(0.0)));
        down = down.yzwx;
    }
    return 1.0 - shadow;
}

// The outer part of a cascade's radius, over which it fades into the next.
const CASCADE_FADE = 0.1;

fn lamp_shadow(lamp: Lamp, r: Receiver) -> f32 {
    let parallel = lamp.range == 0.0;
    // The maps to read, and their shares: the first two cascades that hold the point, or the side of a cube that faces it.
    var chosen = vec2u(0u);
    var shares = vec2f(0.0);
    var best = -2.0;
    for (var i = lamp.first_map; i < lamp.first_map + lamp.maps; i++) {
        let map = lighting.maps[i];
        let inside = saturate((1.0 - distance(r.position, map.origin) / map.spread) / CASCADE_FADE);
        let faces = dot(map.toward, r.light);
        if select((faces > best), (shares.x == 0.0), parallel) {
            chosen.x = i;
            shares.x = select(1.0, inside, parallel);
            best = faces;
        } else if parallel && shares.y == 0.0 && inside > 0.0 {
            chosen.y = i;
            shares.y = 1.0 - shares.x;
        }
    }
    var sum = 0.0;
    for (var i = 0u; i < u32(shares.x > 0.0) + u32(shares.y > 0.0); i++) {
        sum += shares[i] * filtered_shadow(lighting.maps[chosen[i]], parallel, r);
    }
    return select(1.0, sum / (shares.x + shares.y), shares.x > 0.0);
}
