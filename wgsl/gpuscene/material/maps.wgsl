// What one projection of a material's maps shows.
#import gpuscene/material/anisotropy
#import gpuscene/material/extension
#import gpuscene/material/relief

struct Surface {
    albedo: vec3f,
    metallic: f32,
    normal: vec3f, // in world space, once it leaves surface_at
    occlusion: f32,
    smoothness: f32,
    weights: vec3f, // of the three projections
    alpha: f32,
    emission: vec3f,
}

fn surface_plus(sum: Surface, s: Surface, weight: f32) -> Surface {
    return Surface(sum.albedo + s.albedo * weight, sum.metallic + s.metallic * weight, sum.normal + s.normal * weight,
        sum.occlusion + s.occlusion * weight, sum.smoothness + s.smoothness * weight, sum.weights + s.weights * weight,
        sum.alpha + s.alpha * weight, sum.emission + s.emission * weight);
}

// A pixel's place and extent in one projection.
struct MapWindow {
    uv: vec2f,
    across: vec2f,
    down: vec2f,
    repeats: vec2f, // to a metre, along u and v
}

fn window_mean_size(w: MapWindow) -> f32 {
    return sqrt(length(w.across) * length(w.down));
}

// A tap, projection or material with less weight than this is not sampled.
const NEGLIGIBLE = 0.004;
const MID_GREY = 0.21586; // sRGB 128

fn unpack_normal(texel: vec2f) -> vec3f {
    let tilt = (texel * 255.0 - 128.0) / 127.0;
    return vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
}

// The tangent-space normal of the height map itself, from central differences.
fn normal_of_heights(m: Material, layer: u32, uv: vec2f, size: f32, repeats: vec2f) -> vec3f {
    let mip = mip_for(size, map_sizes.height_side);
    let reach = exp2(mip) / map_sizes.heights;
    var rise = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u) * select(1.0, -1.0, (i & 1u) == 1u);
        rise += way * stored_height(layer, wrapped_tap(m, uv + way * reach, size, map_sizes.heights).uv, mip);
    }
    return normalize(vec3f(rise * m.relief * vec2f(-repeats.x, repeats.y) / (2.0 * reach), 1.0));
}

// One tap of the side (0) or top (1) maps, with the normal in the projection's tangent space.
fn tapped_surface(m: Material, finish: MaterialExtension, map: u32, w: MapWindow, index: u32) -> Surface {
    let layer = select(m.layers.x, m.layers.y, map == 1u);
    let tap = map_tap(m, w.uv, index, max(length(w.across), length(w.down)), vec2f(map_sizes.side));
    let across = tap.by_uv * w.across;
    let down = tap.by_uv * w.down;
    let texel = filter_maps(layer & LAYER_MASK, tap.uv, across, down);
    let plain = (layer & NO_MAPS) != 0u;
    let color = select(texel[0], vec4f(1.0), plain);
    let data = select(texel[1], vec4f(128.0, 128.0, 255.0, 255.0) / 255.0, plain);
    var s = Surface(color.rgb * m.color, color.a * m.metallic, unpack_normal(data.xy), data.z, 1.0 - data.w * m.roughness,
        vec3f(0.0), 1.0, vec3f(0.0));
#if RICH_MAPS
    s.normal = normalize(vec3f(s.normal.xy * finish.normal_scale, s.normal.z));
    s.occlusion = mix(1.0, s.occlusion, finish.occlusion_strength);
#endif
#if SLOPED_MAPS
    if (layer & SLOPED) != 0u {
        let uv = map_tap(m, w.uv, index, 0.0, map_sizes.heights).uv;
        s.normal = normal_of_heights(m, layer, uv, 0.5 * window_mean_size(w), w.repeats);
    }
#endif
    let v_up = vec2f(1.0, -1.0);
    s.normal = vec3f(((s.normal.xy * v_up) * tap.spin) * v_up, s.normal.z);

#if RICH_MAPS
    var extras = mat2x4f(vec4f(1.0), vec4f(1.0));
    let layers = select(vec2u(finish.extras.x, finish.details.x), vec2u(finish.extras.y, finish.details.y), map == 1u);
    if layers.x != NO_MAPS {
        extras = filter_maps(layers.x, tap.uv, across, down);
    }
    s.emission = extras[0].rgb * finish.emission;
    s.alpha = extras[0].a * finish.opacity;
    if layers.y != NO_MAPS {
        let scale = finish.detail_scale;
        let detail = filter_maps(layers.y, w.uv * scale, w.across * scale, w.down * scale);
        let mask = extras[1].r;
        s.albedo = saturate(s.albedo * mix(vec3f(1.0), detail[0].rgb / MID_GREY, mask * finish.detail_albedo));
        let fine = unpack_normal(detail[1].xy);
        let scaled = normalize(vec3f(fine.xy * mask * finish.detail_normal, fine.z));
        s.normal = normalize(vec3f(s.normal.xy + scaled.xy, s.normal.z * scaled.z));
    }
#endif
    return s;
}

// The shares of a projection's taps, which follow its heights.
fn tap_shares(m: Material, layer: u32, w: MapWindow) -> vec3f {
#if RARE_MAPPINGS
    if m.hex_cells.x > 0.0 {
        return tiled_height(m, layer, w.uv, 0.5 * window_mean_size(w)).xyz;
    }
#endif
    return vec3f(1.0, 0.0, 0.0);
}

fn mapped_surface(m: Material, finish: MaterialExtension, map: u32, w: MapWindow) -> Surface {
#if RARE_MAPPINGS
    let shares = max(tap_shares(m, select(m.layers.x, m.layers.y, map == 1u), w) - NEGLIGIBLE, vec3f(0.0));
    var sum = Surface();
    for (var taps = axes_of(shares); taps != 0u; taps &= taps - 1u) {
        let i = firstTrailingBit(taps);
        sum = surface_plus(sum, tapped_surface(m, finish, map, w, i), shares[i] / (shares.x + shares.y + shares.z));
    }
    sum.normal = normalize(sum.normal);
    return sum;
#else
    return tapped_surface(m, finish, map, w, 0u);
#endif
}
