// The tone maps, from radiance to display values. Both are linear, with sRGB's primaries.
#import gpuscene/environment/resources

const MIDDLE_GREY = 0.18;
// AgX's curve spans 16.5 stops, from 10 below middle grey.
const AGX_STOPS_BELOW_GREY = 10.0;
const AGX_STOPS = 16.5;

// The vivid grade, which is empirical. It raises the exposure by some stops, and multiplies the stops from middle grey by a contrast.
const VIVID_EXPOSURE = 0.65;
const VIVID_CONTRAST = 1.38;
// For each stop, the contrast falls by x in the shadows, which would go black, and rises by y in the highlights, where snow would look flat.
const VIVID_CONTRAST_PER_STOP = vec2f(0.09, 0.06);
const VIVID_CONTRAST_LIMITS = vec2f(-0.36, 0.24); // of that change, reached at four stops
const VIVID_SATURATION = 1.12;

// AgX (Sobotka 2022) moves the primaries toward white before a sigmoid on each channel, so that bright colours desaturate
// without a change of hue. The matrices and the polynomial fit of the sigmoid are from Wrensch's "Minimal AgX".
fn tone_map_agx(radiance: vec3f, vivid: bool) -> vec3f {
    let inset = mat3x3f(
        vec3f(0.842479, 0.042328, 0.042376), vec3f(0.078434, 0.878469, 0.078434), vec3f(0.079224, 0.079166, 0.879143));
    let outset = mat3x3f(
        vec3f(1.196879, -0.052897, -0.052972), vec3f(-0.098021, 1.151903, -0.098043), vec3f(-0.099030, -0.098961, 1.151074));
    let stops = log2(max(inset * radiance, vec3f(1e-9)) / MIDDLE_GREY);
    let raised = stops + VIVID_EXPOSURE;
    let contrast_change = select(VIVID_CONTRAST_PER_STOP.y * raised, VIVID_CONTRAST_PER_STOP.x * raised, raised < vec3f(0.0));
    let graded = raised * (VIVID_CONTRAST + clamp(contrast_change, vec3f(VIVID_CONTRAST_LIMITS.x), vec3f(VIVID_CONTRAST_LIMITS.y)));
    let x = saturate((select(stops, graded, vivid) + AGX_STOPS_BELOW_GREY) / AGX_STOPS);
    let sigmoid = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let luma = vec3f(dot(sigmoid, vec3f(0.2126, 0.7152, 0.0722))); // Rec. 709
    // The sigmoid's values are encoded for a display with a gamma of 2.2.
    return pow(max(outset * mix(luma, sigmoid, select(1.0, VIVID_SATURATION, vivid)), vec3f(1e-9)), vec3f(2.2));
}

// Khronos PBR Neutral (2024), with its specification's constants. It subtracts the 4% that a dielectric reflects,
// and then leaves colours as they are until their greatest channel reaches the start of compression.
fn tone_map_neutral(radiance: vec3f) -> vec3f {
    let start = 0.76;
    let desaturation = 0.15;
    let x = min(min(radiance.r, min(radiance.g, radiance.b)), 0.08);
    let color = radiance - (x - 6.25 * x * x); // the offset rises to 0.04
    let peak = max(max(color.r, color.g), max(color.b, start));
    let new_peak = 1.0 - (1.0 - start) * (1.0 - start) / (peak + 1.0 - 2.0 * start);
    return mix(vec3f(new_peak), color * (new_peak / peak), 1.0 / (desaturation * (peak - new_peak) + 1.0));
}

// Applies the exposure and the scene's tone map. The result is from 0 to 1.
fn tone_map(radiance: vec3f) -> vec3f {
    var color = clamp(radiance * environment.exposure, vec3f(0.0), vec3f(1e6)); // finite, and far above white
    if environment.tone_map == TONE_MAP_VIVID || environment.tone_map == TONE_MAP_AGX {
        color = tone_map_agx(color, environment.tone_map == TONE_MAP_VIVID);
    } else if environment.tone_map == TONE_MAP_NEUTRAL {
        color = tone_map_neutral(color);
    }
    return saturate(color);
}
