// From radiance to what a screen shows. Both are linear sRGB.
#import gpuscene/environment/sky

const TONE_VIVID = 0u;
const TONE_AGX = 1u;
const TONE_NEUTRAL = 2u;

// AgX (Sobotka 2022) draws the primaries toward white before a curve on each channel, so that bright colours fade
// without a change of hue. The curve spans 16.5 stops, and is Wrensch's polynomial fit.
fn tone_agx(radiance: vec3f, vivid: bool) -> vec3f {
    let inset = mat3x3f(
        vec3f(0.842479, 0.042328, 0.042376), vec3f(0.078434, 0.878469, 0.078434), vec3f(0.079224, 0.079166, 0.879143));
    let outset = mat3x3f(
        vec3f(1.196879, -0.052897, -0.052972), vec3f(-0.098021, 1.151903, -0.098043), vec3f(-0.099030, -0.098961, 1.151074));
    let stops = log2(max(inset * radiance, vec3f(1e-9)) / 0.18); // from middle grey
    // The vivid grade is brighter and steeper, most of all in the highlights, where snow would look flat. It spares deep shadows.
    let lifted = stops + 0.65;
    let graded = lifted * (1.38 + clamp(select(0.06 * lifted, 0.09 * lifted, lifted < vec3f(0.0)), vec3f(-0.36), vec3f(0.24)));
    let x = saturate((select(stops, graded, vivid) + 10.0) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let grey = vec3f(dot(curve, vec3f(0.2126, 0.7152, 0.0722)));
    return pow(max(outset * mix(grey, curve, select(1.0, 1.12, vivid)), vec3f(1e-9)), vec3f(2.2));
}

// Khronos PBR Neutral (2024): takes off the 4% that a coat reflects, and then leaves colours as they are up to a knee.
fn tone_neutral(radiance: vec3f) -> vec3f {
    let knee = 0.76;
    let least = min(min(radiance.r, min(radiance.g, radiance.b)), 0.08);
    let color = radiance - (least - 6.25 * least * least);
    let peak = max(max(color.r, color.g), max(color.b, knee));
    let fitted = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3f(fitted), color * (fitted / peak), 1.0 / (0.15 * (peak - fitted) + 1.0));
}

// Values from 0 to 1, with the exposure applied.
fn tone_map(radiance: vec3f) -> vec3f {
    var color = clamp(radiance * environment.exposure, vec3f(0.0), vec3f(1e6));
    if environment.tone_map <= TONE_AGX {
        color = tone_agx(color, environment.tone_map == TONE_VIVID);
    } else if environment.tone_map == TONE_NEUTRAL {
        color = tone_neutral(color);
    }
    return saturate(color);
}
