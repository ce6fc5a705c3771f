// What is drawn over a terrain's layers: a tint, a draped image, water and contour lines.
#import gpuscene/terrain/ground
#import gpuscene/terrain/water
#import gpuscene/material/surface

// What the overlay knows of a point.
struct Site {
    depth: f32, // of the water over it; on dry ground, less than 0 by its height above the water
    slope: f32, // of the ground, as rise over run
}

// Notes the water at an interaction, and flattens its base if it is under water.
fn overlay_interaction(dry: SurfaceInteraction, drawn: vec3f, displacement: vec3f, ground: Ground) -> SurfaceInteraction {
    var si = dry;
    let afloat = displacement.y > 0.5 * WATER_DATA.y;
    let bedless = look.least_depth > 0.0;
    let rounding = select(0.0, 0.02 + 4e-7 * abs(look.water_level), bedless);
    var depth = look.water_level + rounding - ground.position.y - select(displacement.y, 0.0, afloat || bedless);
    // Water that is seen where the ground seems well above it lies over a hole.
    if afloat && !(depth > -terrain.reach - 0.01 * length(drawn)) {
        depth = 3.0 * look.clarity;
    }
    si.site = Site(select(-1e30, depth, look.water_count > 0u), length(ground.slope));
    if si.site.depth > 0.0 || afloat {
        si.base.position = drawn;
        si.base.normal = vec3f(0.0, 1.0, 0.0);
        si.base.height = 0.0;
        si.has_parallax = false;
    }
    return si;
}

// The tint's colour and opacity at a height that changes by `rise` across the pixel.
fn tint_at(height: f32, rise: f32) -> vec4f {
    var color = look.stops[0].rgb;
    for (var i = 1u; i < min(look.stop_count, 16u); i++) {
        let below = look.stops[i - 1u];
        let above = look.stops[i];
        let span = max(above.w - below.w, max(rise, 1e-6));
        color += (above.rgb - below.rgb) * saturate((height - 0.5 * (below.w + above.w)) / span + 0.5);
    }
    return vec4f(color, 1.0) * select(0.0, look.tint_opacity, look.stop_count > 0u);
}

// The draped image's mean over a pixel, multiplied by its alpha.
fn drape_at(at: Footprint) -> vec4f {
    let uv = at.position.xz * look.drape_window.xy + look.drape_window.zw;
    let across = at.dpdx.xz * look.drape_window.xy;
    let down = at.dpdy.xz * look.drape_window.xy;
    let mips = vec2f(picture_mip(across), picture_mip(down));
    // A row of samples along the pixel's longer side, each as wide as its shorter.
    let long = select(across, down, mips.y > mips.x);
    let mip = max(min(mips.x, mips.y), max(mips.x, mips.y) - 3.0);
    let count = u32(round(exp2(max(mips.x, mips.y) - mip))) * look.drape_count;
    var sum = vec4f(0.0);
    for (var i = 0u; i < min(count, 8u); i++) {
        let tap = uv + long * ((f32(i) + 0.5) / f32(count) - 0.5);
        sum += textureSampleLevel(terrain_pictures, terrain_filter, tap, 0u, mip);
    }
    let inside = all(abs(uv - 0.5) <= 0.5 + abs(across) + abs(down));
    return sum * select(0.0, look.drape_opacity / f32(max(count, 1u)), inside);
}

// How much of a pixel is ink, for lines of some width in pixels at every multiple of an interval.
fn contour_ink(height: f32, rise: f32, interval: f32, width: f32) -> f32 {
    let pixels = interval / max(rise, 1e-7 * interval); // from line to line
    let away = abs(fract(height / interval + 0.5) - 0.5) * pixels;
    let line = saturate(0.5 * width + 0.5 - away) - saturate(0.5 - 0.5 * width - away);
    // A plain at a line's very height is no line.
    return line * smoothstep(1.5, 4.0, pixels / width) * (1.0 - smoothstep(1e5, 1e6, pixels));
}

// The slope of the ripples, and as z the square of the slope that is too fine to see.
fn ripples(position: vec3f, pixel: f32) -> vec3f {
    var octave = first_octave(RIPPLE_NOISE, position);
    var sum = vec3f(0.0);
    for (var i = 0u; i < 5u; i++) {
        let shown = octave_shown(octave, 2.0 * pixel);
        sum += vec3f(0.022 * shown * octave_noise(octave).xy, 0.0012 * (1.0 - shown));
        octave = next_octave(octave);
    }
    return sum;
}

fn flooded(bed: Surface, site: Site, at: Footprint, pixel: f32) -> Surface {
    var s = bed;
    let shore = max(site.slope * pixel, 1e-4); // the change of depth across a pixel
    let cover = select(saturate(site.depth / shore + 0.5), saturate(site.depth / shore + 1.0), look.least_depth > 0.0);
    // Just above the waterline the ground is wet, and so darker.
    let wet = 1.0 - smoothstep(0.0, 0.15 * look.clarity, -site.depth);
    let land = bed.albedo * (1.0 - 0.35 * wet);

    // Silt covers the bed, and water takes red first.
    let depth = max(site.depth, look.least_depth) / look.clarity;
    let silt = mix(land, vec3f(0.2, 0.18, 0.12), 0.7 * smoothstep(0.0, 0.15, depth));
    let water = mix(look.water_color, silt, exp(-depth * vec3f(3.0, 1.2, 1.0)));
    let waves = ripples(at.position, pixel);
    s.albedo = mix(land, water, cover);
    s.normal = normalize(mix(bed.normal, normalize(vec3f(-waves.x, 1.0, -waves.y)), cover));
    s.smoothness = mix(bed.smoothness, 1.0 - sqrt(sqrt(0.0001 + waves.z)), cover);
    s.occlusion = mix(bed.occlusion, 1.0, cover);
    s.metallic = bed.metallic * (1.0 - cover);
    return s;
}

fn overlay_surface(layered: Surface, si: SurfaceInteraction, at: Footprint) -> Surface {
    var s = layered;
    let pixel = sqrt(length(at.dpdx) * length(at.dpdy));
    let rise = length(vec2f(at.dpdx.y, at.dpdy.y));

    let drape = drape_at(at);
    let paint = drape + tint_at(at.position.y, rise) * (1.0 - drape.a);
    s.albedo = paint.rgb + s.albedo * (1.0 - paint.a);
    s.metallic = s.metallic * (1.0 - paint.a);
    s.smoothness = mix(s.smoothness, 0.1, paint.a);
    // Underfoot the layers' relief gives paint a grain. From afar it would add features that the map has not.
    let smoothed = paint.a * smoothstep(0.03, 0.3, pixel);
    s.occlusion = mix(s.occlusion, 1.0, smoothed);
    s.normal = normalize(mix(s.normal, at.normal, smoothed) + vec3f(at.normal.x, 0.0, at.normal.z) * (look.hillshade - 1.0));

    for (var i = 0u; i < min(look.water_count, 1u) && si.site.depth > -look.clarity - si.site.slope * pixel; i++) {
        s = flooded(s, si.site, at, pixel);
    }
    for (var i = 0u; i < min(look.contour_count, 1u) && si.site.depth <= 0.0; i++) {
        let height = at.position.y + look.contour_phase;
        let bold = contour_ink(height, rise, look.contour_interval * look.contour_index, 1.8 * look.contour_width);
        let ink = max(contour_ink(height, rise, look.contour_interval, look.contour_width), select(0.0, bold, look.contour_index > 1.0));
        s.albedo = mix(s.albedo, look.contour_color, ink);
    }
    return s;
}
