// Crowds a wide ground's lightmap texels around the things that stand on it.

struct Lens {
    offset: vec2f,
    gain: vec2f,
    bulge: vec2f,
    centre: vec2f,
    sharpness: vec2f,
}

// From coordinates that lie evenly on the ground to texels.
fn through_lens(lens: Lens, even: vec2f) -> vec2f {
    return lens.offset + lens.gain * even + lens.bulge * atan((even - lens.centre) * lens.sharpness);
}
