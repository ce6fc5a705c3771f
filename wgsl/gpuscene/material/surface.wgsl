// The surface function: what a point is made of, with no light on it.
#import gpuscene/material/maps
#import common/noise

// A pixel's place and extent on the base surface.
struct Footprint {
    position: vec3f, // from the eye
    world: vec3f,    // too coarse for textures, but the same from every eye
    normal: vec3f,
    dpdx: vec3f, // to the next pixel in x
    dpdy: vec3f,   // and in y
}

// A footprint in the space that its maps lie in.
struct MapChart {
    space: u32,
    at: Footprint,
    per_metre: vec3f, // units of that space, along each of its axes
}

fn chart_scale(per_metre: vec3f) -> f32 {
    return min(per_metre.x, min(per_metre.y, per_metre.z));
}

fn map_window(m: Material, p: Projection, chart: MapChart) -> MapWindow {
    return MapWindow(projected_uv(m, p, chart.at.position), projected_offset(m, p, chart.at.dpdx), projected_offset(m, p, chart.at.dpdy),
        vec2f(m.repeats_u * dot(abs(p.right), chart.per_metre), m.repeats_v * dot(abs(p.up), chart.per_metre)));
}

fn finish_in(index: u32, space: u32) -> MaterialExtension {
    var finish = finishes[index];
    let periodic = max(round(finish.detail_scale * TILING_PERIOD), vec2f(1.0)) / TILING_PERIOD;
    finish.detail_scale = select(finish.detail_scale, periodic, space == SPACE_WORLD);
    finish.extras.y = select(finish.extras.y, finish.extras.x, space == SPACE_UV);
    finish.details.y = select(finish.details.y, finish.details.x, space == SPACE_UV);
    return finish;
}

fn projected_surface(m: Material, finish: MaterialExtension, axis: u32, chart: MapChart) -> Surface {
    let normal = chart.at.normal;
    let p = projection(axis, normal);
    var s = mapped_surface(m, finish, p.map, map_window(m, p, chart));
    // Whiteout blending (Barré-Brisebois and Hill 2012) adds the tilts and multiplies the outward parts.
    let udn = RICH_MAPS && (m.options & OPTION_UDN) != 0u && chart.space != SPACE_UV;
    s.normal = p.right * (s.normal.x + dot(normal, p.right)) + p.up * (s.normal.y + dot(normal, p.up))
        + p.outward * select(s.normal.z, 1.0, udn) * dot(normal, p.outward);
    return s;
}

// The coat's maps, blended by the weights of each material's projections. A `magnified` blend
// gives each map relative to its own mean, and is fixed to the world instead of to the eye.
fn blend_maps(coat: MaterialBlend, first: vec3f, second: vec3f, chart: MapChart, magnified: bool) -> Surface {
    let normal = chart.at.normal;
    var sum = Surface();
    var total = 0.0;
    for (var taps = axes_of(first - NEGLIGIBLE) | (axes_of(second - NEGLIGIBLE) << 3u); taps != 0u; taps &= taps - 1u) {
        let tap = firstTrailingBit(taps);
        let axis = tap % 3u;
        let weight = select(first, second, tap >= 3u)[axis];
        var m = material_in(coat.materials[tap / 3u], chart.space);
        m.origin_u = select(m.origin_u, vec3f(0.0), magnified);
        m.origin_v = select(m.origin_v, vec3f(0.0), magnified);
        var finish = MaterialExtension();
#if RICH_MAPS
        finish = finish_in(coat.materials[tap / 3u], chart.space);
        finish.extras = select(finish.extras, vec2u(NO_MAPS), magnified);
        finish.details = select(finish.details, vec2u(NO_MAPS), magnified);
#endif
        var s = projected_surface(m, finish, axis, chart);
        if magnified {
            let layer = layer_of(m, projection(axis, normal)) & LAYER_MASK;
            let mean = textureSampleLevel(color_maps, trilinear, vec2f(0.5), layer, log2(map_sizes.side)).rgb * m.color;
            let strength = m.variation;
            s.albedo = mix(vec3f(1.0), (s.albedo + 0.01) / (mean + 0.01), strength);
            s.normal = mix(normal, s.normal, select(0.0, strength, m.relief > 0.0));
        }
        sum = surface_plus(sum, s, weight);
        total += weight;
    }
    sum = surface_plus(Surface(), sum, 1.0 / total);
    sum.normal = normalize(sum.normal);
    sum.weights = select(first + second, vec3f(0.0), chart.space == SPACE_UV);
#if !RICH_MAPS
    sum.alpha = 1.0;
    sum.emission = vec3f(0.0);
#endif
    return sum;
}

// From afar a texture averages to one colour. Its maps then return magnified, twice over, to stand in
// for the ground's larger features, and noise bends and mottles them so that they do not seem to repeat.
const MAGNIFICATION = 11.0;

fn coat_surface(coat: MaterialBlend, relief: Relief, chart: MapChart) -> Surface {
    let at = chart.at;
    let a = materials[coat.materials.x];
    let b = materials[coat.materials.y];
    let variation = select(dot(relief.shares, vec2f(a.variation, b.variation)), 0.0, chart.space == SPACE_UV);
    let repeats_per_pixel = sqrt(length(at.dpdx) * length(at.dpdy)) * dot(relief.shares, vec2f(a.repeats_u, b.repeats_u));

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
            seen = Footprint(at.world / scale + 0.3 * value_noise(turned / 3.1).xyz, at.world, at.normal, at.dpdx / scale, at.dpdy / scale);
        }
        let s = blend_maps(coat, relief.first * relief.shares.x, relief.second * relief.shares.y, MapChart(chart.space, seen, chart.per_metre), level > 0u);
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
