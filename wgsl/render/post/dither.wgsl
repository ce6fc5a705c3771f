// Rounding to a picture's 8 bits.

// From 0 to 1 (Jimenez 2014).
fn interleaved_gradient_noise(pixel: vec2f) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}

// One step of dither, without which a clear sky shows bands.
fn dither_at(pixel: vec2f) -> f32 {
    return (interleaved_gradient_noise(pixel) - 0.5) / 256.0;
}

// Adapters may round either way when they store a normalised value, so this leaves them nothing to round.
fn round_to_bytes(color: vec4f) -> vec4f {
    return floor(saturate(color) * 255.0 + 0.5) / 255.0;
}
