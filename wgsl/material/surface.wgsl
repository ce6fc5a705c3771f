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

// The tangent-space normal of the height map itself, for a set that has no normal map.
fn normal_from_heights(m: Material, layer: u32, uv: vec2f, blur: f32) -> vec2f {
    let mip = height_mip(m, blur);
    let reach = exp2(mip) / MAP_SIDE;
    var rise = vec2f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u) * select(1.0, -1.0, (i & 1u) == 1u);
        rise += way * map_height(m, layer, uv + way * reach, mip);
    }
    let slope = rise * m.relief * vec2f(m.repeats_u, -m.repeats_v) / (2.0 * reach);
    return normalize(vec3f(-slope, 1.0)).xy;
}

fn projected_surface(m: Material, axis: u32, at: Footprint) -> Surface {
    let p = projection(axis, at.normal);
    let layer = layer_of(m, p) & ~NO_HEIGHTS;
    let uv = projected_uv(m, p, at.position);
    let texel = filter_maps(layer, uv, projected_offset(m, p, at.across), projected_offset(m, p, at.down));
    let color = texel[0];
    let detail = texel[1];

    var tilt = (detail.xy * 255.0 - 128.0) / 127.0;
#if SLOPED_MAPS
    if select(m.sloped.x, m.sloped.y, p.map == 1u) != 0u {
        tilt = normal_from_heights(m, layer, uv, 0.5 * sqrt(length(at.across) * length(at.down)));
    }
#endif
    // Whiteout blending (Barré-Brisebois and Hill 2012): add the tilts, multiply the heights.
    let upright = sqrt(max(1.0 - dot(tilt, tilt), 1e-4));
    let normal = p.right * (tilt.x + dot(at.normal, p.right)) + p.up * (tilt.y + dot(at.normal, p.up))
        + p.outward * upright * dot(at.normal, p.outward);
    return Surface(color.rgb * m.color, color.a, normal, detail.z, detail.w, vec3f(0.0));
}

// Mottling and bumps from many repeats across down to a few pixels, which stand in for the
// textures where those have averaged out, and hide their repeats.
fn vary(surface: Surface, strength: f32, bumpy: bool, at: Footprint) -> Surface {
    let pixel = sqrt(length(at.across) * length(at.down));
    var mottle = 0.0;
    var tint = 0.0;
    var slope = vec3f(0.0);
    var size = 180.0; // metres
    for (var octave = 0u; octave < 6u; octave++) {
        let visible = smoothstep(1.5, 4.0, size / pixel);
        if visible == 0.0 {
            break;
        }
        let n = value_noise(NOISE_TURN * at.world / size + f32(octave) * 17.0);
        mottle += n.w * visible;
        tint += n.x * visible / f32(octave + 1u);
        // The broad shapes are the terrain's own business.
        slope += n.xyz * NOISE_TURN * visible * (1.0 - smoothstep(20.0, 120.0, size));
        size = size * 0.42;
    }
    var out = surface;
    out.albedo = saturate(surface.albedo * exp2(strength * (0.3 * mottle + tint * vec3f(0.1, 0.02, -0.08))));
    let steep = 1.0 - abs(at.normal.y);
    slope = (slope - at.normal * dot(slope, at.normal)) * strength * strength * (0.06 + 0.45 * steep);
    out.normal = normalize(surface.normal - select(vec3f(0.0), slope, bumpy));
    return out;
}

fn coat_surface(coat: Coat, relief: Relief, at: Footprint) -> Surface {
    let first = relief.first * relief.shares.x;
    let second = relief.second * relief.shares.y;
    var sum = Surface();
    var total = 0.0;
    for (var taps = axes_of(first - NEGLIGIBLE) | (axes_of(second - NEGLIGIBLE) << 3u); taps != 0u; taps &= taps - 1u) {
        let tap = firstTrailingBit(taps);
        let axis = tap % 3u;
        let weight = select(first, second, tap >= 3u)[axis];
        let s = projected_surface(materials[coat.materials[tap / 3u]], axis, at);
        sum.albedo += s.albedo * weight;
        sum.metallic += s.metallic * weight;
        sum.normal += s.normal * weight;
        sum.occlusion += s.occlusion * weight;
        sum.smoothness += s.smoothness * weight;
        total += weight;
    }
    let surface = Surface(sum.albedo / total, sum.metallic / total, normalize(sum.normal), sum.occlusion / total,
        sum.smoothness / total, first + second);

    let a = materials[coat.materials.x];
    let b = materials[coat.materials.y];
    let variation = dot(relief.shares, vec2f(a.variation, b.variation));
    if variation > 0.0 {
        return vary(surface, variation, a.relief > 0.0, at);
    }
    return surface;
}
