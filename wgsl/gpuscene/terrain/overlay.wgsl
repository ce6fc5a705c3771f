// What is drawn over a terrain's layers: a tint, a draped image, water and contour lines.
// The colours, strengths and distances of fading here are artistic choices.
#import gpuscene/terrain/ground
#import gpuscene/terrain/noise
#import gpuscene/terrain/water
#import gpuscene/material/surface

// The water at a point of the terrain.
struct WaterSample {
    depth: f32,     // in metres; on dry ground it is negative, by the height above the water
    bed_slope: f32, // rise over run
}

// Adds the water to an interaction, and makes its base level where it is under water or on the water plane.
fn overlay_interaction(dry: SurfaceInteraction, drawn: vec3f, displacement: vec3f, ground: Ground) -> SurfaceInteraction {
    var si = dry;
    let on_plane = displacement.y > 0.5 * WATER_DATA.y;
    // If the terrain's heights are of the water's surface, ground at that level must count as wet despite rounding and relief.
    let no_bed = appearance.water_min_depth > 0.0;
    let rounding = select(0.0, 0.02 + 4e-7 * abs(appearance.water_level), no_bed);
    var depth = appearance.water_level + rounding - ground.position.y - select(displacement.y, 0.0, on_plane || no_bed);
    // Where the plane is visible although the ground is well above it, it lies over a hole, and counts as deep.
    if on_plane && !(depth > -terrain.max_displacement - 0.01 * length(drawn)) {
        depth = 3.0 * appearance.water_clarity;
    }
    si.water = WaterSample(select(-1e30, depth, appearance.water_count > 0u), length(ground.slope));
    if si.water.depth > 0.0 || on_plane {
        si.base.position = drawn;
        si.base.normal = vec3f(0.0, 1.0, 0.0);
        si.base.height = 0.0;
        si.has_parallax = false;
    }
    return si;
}

// The tint's premultiplied colour at a height that changes by `rise` across the pixel. A step is spread over that rise, to antialias it.
fn tint_at(height: f32, rise: f32) -> vec4f {
    var color = appearance.stops[0].rgb;
    for (var i = 1u; i < min(appearance.stop_count, TERRAIN_TINT_STOPS); i++) {
        let below = appearance.stops[i - 1u];
        let above = appearance.stops[i];
        let span = max(above.w - below.w, max(rise, 1e-6));
        color += (above.rgb - below.rgb) * saturate((height - 0.5 * (below.w + above.w)) / span + 0.5);
    }
    return vec4f(color, 1.0) * select(0.0, appearance.tint_opacity, appearance.stop_count > 0u);
}

// The draped image's premultiplied colour, with anisotropic filtering of up to 8 taps.
fn drape_at(at: Footprint) -> vec4f {
    let uv = at.position.xz * appearance.drape_transform.xy + appearance.drape_transform.zw;
    let duvdx = at.dpdx.xz * appearance.drape_transform.xy;
    let duvdy = at.dpdy.xz * appearance.drape_transform.xy;
    let mips = vec2f(terrain_image_mip(duvdx), terrain_image_mip(duvdy));
    // The taps lie along the footprint's major axis, each as wide as its minor axis.
    let major = select(duvdx, duvdy, mips.y > mips.x);
    let mip = max(min(mips.x, mips.y), max(mips.x, mips.y) - 3.0);
    let count = u32(round(exp2(max(mips.x, mips.y) - mip))) * appearance.drape_count;
    var sum = vec4f(0.0);
    for (var i = 0u; i < min(count, 8u); i++) {
        let tap = uv + major * ((f32(i) + 0.5) / f32(count) - 0.5);
        sum += textureSampleLevel(terrain_images, terrain_filter, tap, 0u, mip);
    }
    let inside = all(abs(uv - 0.5) <= 0.5 + abs(duvdx) + abs(duvdy));
    return sum * select(0.0, appearance.drape_opacity / f32(max(count, 1u)), inside);
}

// The share of a footprint that lines cover, if there is one at every multiple of an interval. The width is in footprints.
fn contour_coverage(height: f32, rise: f32, interval: f32, width: f32) -> f32 {
    let spacing = interval / max(rise, 1e-7 * interval); // in footprints
    let to_line = abs(fract(height / interval + 0.5) - 0.5) * spacing;
    let line = saturate(0.5 * width + 0.5 - to_line) - saturate(0.5 - 0.5 * width - to_line);
    // Lines fade where they are only a few widths apart, and on a plain that lies exactly at a line's height.
    return line * smoothstep(1.5, 4.0, spacing / width) * (1.0 - smoothstep(1e5, 1e6, spacing));
}

// The appearance of water and of paint. These values are empirical.
const RIPPLE_OCTAVES = 5u;
const RIPPLE_SLOPE = 0.022;           // of each octave
const RIPPLE_SLOPE_VARIANCE = 0.0012; // that an octave adds once it is filtered out
const CALM_SLOPE_VARIANCE = 0.0001;
const SHORE_DEPTH = 0.15; // in units of the clarity: how far the wet band reaches above the water, and the silt's edge below it
const WET_DARKENING = 0.35;
const SILT_ALBEDO = vec3f(0.2, 0.18, 0.12);
const SILT_COVER = 0.7;
const WATER_EXTINCTION = vec3f(3.0, 1.2, 1.0); // over a depth of the clarity
const PAINT_SMOOTHNESS = 0.1;
const PAINT_RELIEF_FADE = vec2f(0.03, 0.3); // the sizes of a pixel, in metres, between which relief under paint fades
const INDEX_CONTOUR_WIDTH = 1.8;            // times that of the other lines

// Returns the slope of the ripples as xy. The octaves that are too fine for the pixel add to z, the variance of the slope, instead.
fn ripples(position: vec3f, pixel: f32) -> vec3f {
    var octave = first_octave(TERRAIN_RIPPLE_NOISE, position);
    var sum = vec3f(0.0);
    for (var i = 0u; i < RIPPLE_OCTAVES; i++) {
        let fade = octave_fade(octave, 2.0 * pixel);
        sum += vec3f(RIPPLE_SLOPE * fade * octave_noise(octave).xy, RIPPLE_SLOPE_VARIANCE * (1.0 - fade));
        octave = next_octave(octave);
    }
    return sum;
}

// Shades the water as an opaque surface that takes its colour from the bed, and darkens the shore.
fn water_surface(bed: Surface, water: WaterSample, at: Footprint, pixel: f32) -> Surface {
    var s = bed;
    let depth_per_pixel = max(water.bed_slope * pixel, 1e-4);
    let coverage = select(saturate(water.depth / depth_per_pixel + 0.5), saturate(water.depth / depth_per_pixel + 1.0), appearance.water_min_depth > 0.0);
    // Just above the waterline the ground is wet, and so darker.
    let wet = 1.0 - smoothstep(0.0, SHORE_DEPTH * appearance.water_clarity, -water.depth);
    let land = bed.albedo * (1.0 - WET_DARKENING * wet);

    // Silt covers the bed, and the water absorbs red light first.
    let depth = max(water.depth, appearance.water_min_depth) / appearance.water_clarity;
    let silt = mix(land, SILT_ALBEDO, SILT_COVER * smoothstep(0.0, SHORE_DEPTH, depth));
    let color = mix(appearance.water_color, silt, exp(-depth * WATER_EXTINCTION));
    let waves = ripples(at.position, pixel);
    s.albedo = mix(land, color, coverage);
    s.normal = normalize(mix(bed.normal, normalize(vec3f(-waves.x, 1.0, -waves.y)), coverage));
    s.smoothness = mix(bed.smoothness, 1.0 - sqrt(sqrt(CALM_SLOPE_VARIANCE + waves.z)), coverage); // perceptual roughness is the variance's fourth root
    s.occlusion = mix(bed.occlusion, 1.0, coverage);
    s.metallic = bed.metallic * (1.0 - coverage);
    return s;
}

// Applies all overlays to the surface that the layers give.
fn overlay_surface(layered: Surface, si: SurfaceInteraction, at: Footprint) -> Surface {
    var s = layered;
    let pixel = sqrt(length(at.dpdx) * length(at.dpdy));
    let rise = length(vec2f(at.dpdx.y, at.dpdy.y));

    var paint = vec4f(0.0);
    if appearance.drape_count + appearance.stop_count > 0u {
        let drape = drape_at(at);
        paint = drape + tint_at(at.position.y, rise) * (1.0 - drape.a);
    }
    s.albedo = paint.rgb + s.albedo * (1.0 - paint.a);
    s.metallic = s.metallic * (1.0 - paint.a);
    s.smoothness = mix(s.smoothness, PAINT_SMOOTHNESS, paint.a);
    // Close up, the layers' relief gives the paint some texture. From afar it would show features that are not on the map, so it fades.
    let relief_fade = paint.a * smoothstep(PAINT_RELIEF_FADE.x, PAINT_RELIEF_FADE.y, pixel);
    s.occlusion = mix(s.occlusion, 1.0, relief_fade);
    s.normal = normalize(mix(s.normal, at.normal, relief_fade) + vec3f(at.normal.x, 0.0, at.normal.z) * (appearance.hillshade - 1.0));

    if appearance.water_count > 0u && si.water.depth > -appearance.water_clarity - si.water.bed_slope * pixel {
        s = water_surface(s, si.water, at, pixel);
    }
    if appearance.contour_count > 0u && si.water.depth <= 0.0 {
        let height = at.position.y + appearance.contour_phase;
        let width = appearance.contour_width / si.filter_px;
        let bold = contour_coverage(height, rise, appearance.contour_interval * appearance.contour_index, INDEX_CONTOUR_WIDTH * width);
        let plain = contour_coverage(height, rise, appearance.contour_interval, width);
        s.albedo = mix(s.albedo, appearance.contour_color, max(plain, select(0.0, bold, appearance.contour_index > 1.0)));
    }
    return s;
}
