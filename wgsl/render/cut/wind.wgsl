// How the wind bends an instance: a steady lean, gusts that run downwind, and the stem's own swing.
// The constants were chosen by eye.
#import render/cut/state

const TURN = 6.2831853;

// A sine wave whose frequency is rounded so that it repeats after WIND_PERIOD.
fn wave(hertz: f32, time: f32, phase: f32) -> f32 {
    return sin(TURN * fract(round(hertz * WIND_PERIOD) * (time / WIND_PERIOD) + phase));
}

// How far the top moves in x and z, as a share of the height, if the material's sway is 1. `phase` is the instance's own, in turns.
fn wind_sway(origin: vec3f, height: f32, phase: f32, time: f32) -> vec2f {
    let wind = cut.settings.wind;
    let downwind = dot(origin.xz, wind) / (GUST_LENGTH * max(length(wind), 1e-9)) + cut.settings.gust_phase;
    let gust = wave(0.13, time, -downwind);
    let hertz = clamp(1.1 * inverseSqrt(height), 0.1, 2.0); // a taller stem swings more slowly
    let swing = 0.3 + 0.12 * gust;
    return wind * (0.5 + 0.22 * gust + swing * wave(hertz, time, phase)) + vec2f(-wind.y, wind.x) * (0.6 * swing * wave(1.31 * hertz, time, 7.0 * phase));
}
