// Concentrates the lightmap texels of a wide ground around the objects that stand on it.

// On each axis, a straight line plus an arctangent that is steepest at `centre`: storedbake.Warp in Go.
struct LightmapWarp {
    offset: vec2f,
    scale: vec2f,
    amplitude: vec2f,
    centre: vec2f,
    sharpness: vec2f,
}

// Converts coordinates that run evenly over the ground to texels.
fn apply_lightmap_warp(warp: LightmapWarp, coordinates: vec2f) -> vec2f {
    return warp.offset + warp.scale * coordinates + warp.amplitude * atan((coordinates - warp.centre) * warp.sharpness);
}
