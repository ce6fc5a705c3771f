// The surface function: what a point is made of, with no light on it.
#import material/relief
#import material/anisotropy
#import common/noise

struct Surface {
    albedo: vec3f,
    metallic: f32,
    normal: vec3f, // in world space
    occlusion: f32,
    smoothness: f32,
    weights: vec3f, // of the three projections
    alpha: f32,
    emission: vec3f,
}

// A pixel's place and extent on the base surface.
struct Footprint {
    position: vec3f, // from the eye
    world: vec3f,    // too coarse for textures, but the same from every eye
    normal: vec3f,
    across: vec3f, // to the next pixel in x
    down: vec3f,   // and in y
}

// A projection or material with less weight than this is not sampled.
const NEGLIGIBLE = 0.004;

// The tangent-space normal of the height map itself. `repeats` is how many there are to a metre, along u and v.
fn tilt_of_heights(m: Material, layer: u32, uv: vec2f, mip: f32, repeats: vec2f) -> vec2f {
    let reach = exp2(mip) / MAP_SIDE;
    var rise = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u) * select(1.0, -1.0, (i & 1u) == 1u);
        rise += way * map_height(m, layer, uv + way * reach, mip);
    }
    let slope = rise * m.relief * vec2f(repeats.x, -repeats.y) / (2.0 * reach);
    return normalize(vec3f(-slope, 1.0)).xy;
}

// A layer's maps over a parallelogram of uv, with the normal in tangent space.
fn mapped_surface(m: Material, layer: u32, uv: vec2f, across: vec2f, down: vec2f, repeats: vec2f) -> Surface {
    let texel = filter_maps(layer & LAYER_MASK, uv, across, down);
    let plain = (layer & NO_MAPS) != 0u;
    let color = select(texel[0], vec4f(1.0), plain);
    let detail = select(texel[1], vec4f(128.0, 128.0, 255.0, 255.0) / 255.0, plain);
    var tilt = (detail.xy * 255.0 - 128.0) / 127.0;
#if SLOPED_MAPS
    if (layer & SLOPED) != 0u {
        tilt = tilt_of_heights(m, layer, uv, mip_for(0.5 * sqrt(length(across) * length(down))), repeats);
    }
#endif
    let normal = vec3f(tilt, sqrt(max(1.0 - dot(tilt, tilt), 1e-4)));
    return Surface(color.rgb * m.color, color.a * m.metallic, normal, detail.z, 1.0 - detail.w * m.roughness, vec3f(0.0), 1.0, vec3f(0.0));
}

fn projected_surface(m: Material, axis: u32, at: Footprint) -> Surface {
    let p = projection(axis, at.normal);
    var s = mapped_surface(m, layer_of(m, p), projected_uv(m, p, at.position),
        projected_offset(m, p, at.across), projected_offset(m, p, at.down), vec2f(m.repeats_u, m.repeats_v));
    // Whiteout blending (Barré-Brisebois and Hill 2012): add the tilts, multiply the heights.
    s.normal = p.right * (s.normal.x + dot(at.normal, p.right)) + p.up * (s.normal.y + dot(at.normal, p.up))
        + p.outward * s.normal.z * dot(at.normal, p.outward);
    return s;
}

// The coat's maps, blended by the weights of each material's projections. A `magnified` blend
// gives each map relative to its own mean, and is fixed to the world instead of to the eye.
fn blend_maps(coat: Coat, first: vec3f, second: vec3f, at: Footprint, magnified: bool) -> Surface {
    var sum = Surface();
    var total = 0.0;
    for (var taps = axes_of(first - NEGLIGIBLE) | (axes_of(second - NEGLIGIBLE) << 3u); taps != 0u; taps &= taps - 1u) {
        let tap = firstTrailingBit(taps);
        let axis = tap % 3u;
        let weight = select(first, second, tap >= 3u)[axis];
        var m = materials[coat.materials[tap / 3u]];
        m.origin_u = select(m.origin_u, vec3f(0.0), magnified);
        m.origin_v = select(m.origin_v, vec3f(0.0), magnified);
        var s = projected_surface(m, axis, at);
        if magnified {
            let layer = layer_of(m, projection(axis, at.normal)) & LAYER_MASK;
            let mean = textureSampleLevel(color_maps, trilinear, vec2f(0.5), layer, log2(MAP_SIDE)).rgb * m.color;
            let strength = m.variation;
            s.albedo = mix(vec3f(1.0), (s.albedo + 0.01) / (mean + 0.01), strength);
            s.normal = mix(at.normal, s.normal, select(0.0, strength, m.relief > 0.0));
        }
        sum.albedo += s.albedo * weight;
        sum.metallic += s.metallic * weight;
        sum.normal += s.normal * weight;
        sum.occlusion += s.occlusion * weight;
        sum.smoothness += s.smoothness * weight;
        total += weight;
    }
    return Surface(sum.albedo / total, sum.metallic / total, normalize(sum.normal), sum.occlusion / total,
        sum.smoothness / total, first + second, 1.0, vec3f(0.0));
}

// From afar a texture averages to one colour. Its maps then return magnified, twice over, to stand in
// for the ground's larger features, and noise bends and mottles them so that they do not seem to repeat.
const MAGNIFICATION = 11.0;

fn coat_surface(coat: Coat, relief: Relief, at: Footprint) -> Surface {
    let a = materials[coat.materials.x];
    let b = materials[coat.materials.y];
    let variation = dot(relief.shares, vec2f(a.variation, b.variation));
    let repeats_per_pixel = sqrt(length(at.across) * length(at.down)) * dot(relief.shares, vec2f(a.repeats_u, b.repeats_u));

    var surface = Surface();
    var scale = 1.0;
    for (var level = 0u; level < 3u; level++) {
        var strength = 1.0;
        var seen = at;
        var noise = vec4f(0.0);
        if level > 0u {
            // It comes in as the last one's repeat shrinks from about 64 pixels to 12, and sooner if it is strong.
            strength = smoothstep(-6.0, -3.6, log2(repeats_per_pixel * MAGNIFICATION / scale) + 2.0 * variation * variation * variation * variation);
            if strength * variation == 0.0 {
                break;
            }
            let turned = NOISE_TURN * at.world / scale;
            noise = value_noise(turned / 4.3) + 0.5 * value_noise(turned / 1.3);
            seen = Footprint(at.world / scale + 0.3 * value_noise(turned / 3.1).xyz, at.world, at.normal, at.across / scale, at.down / scale);
        }
        let s = blend_maps(coat, relief.first * relief.shares.x, relief.second * relief.shares.y, seen, level > 0u);
        if level == 0u {
            surface = s;
        } else {
            // Likewise it leaves before its own repeats are small enough to make a pattern.
            let clear = strength * (1.0 - 0.7 * smoothstep(-5.5, -3.5, log2(repeats_per_pixel / scale)));
            let mottle = exp2(strength * variation * (0.3 * noise.w + noise.x * vec3f(0.07, 0.015, -0.05)));
            surface.albedo = saturate(surface.albedo * mix(vec3f(1.0), s.albedo, clear * 0.8) * mottle);
            surface.normal = normalize(surface.normal + (s.normal - at.normal) * clear);
        }
        scale = scale * MAGNIFICATION;
    }
    return surface;
}
