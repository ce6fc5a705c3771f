// The compute rasteriser's depth buffer. WebGPU has no 64-bit atomics to hold a depth with a payload, so a pixel holds
// a 32-bit key that orders like its depth, and atomicMax keeps the nearest.
//
// A depth is under 2, so its top two bits are 0. The key is the other 30 bits, shifted up past two flags.

@group(0) @binding(AT_DEPTH_KEYS) var<storage, read_write> depth_keys: array<atomic<u32>>; // row by row; 0 is empty

const KEY_INSIDE = 2u;  // the pixel's centre is inside the triangle, and not just in its fringe (see coverage.wgsl)
const KEY_CLAIMED = 1u; // a triangle has written the pixel's visibility, so another at the same depth must not

// A fringe's depth is pushed back by this many steps of a float, 0.1% to 0.2%, so that it only fills gaps.
const FRINGE_BIAS = 16384u;

fn depth_key(depth: f32, inside: bool) -> u32 {
    let bits = bitcast<u32>(clamp(depth, 1e-30, 1.5)); // above 0, which is empty, and below 2
    return select((bits - FRINGE_BIAS) << 2u, (bits << 2u) | KEY_INSIDE, inside);
}

fn hardware_depth_key(depth: f32) -> u32 {
    return bitcast<u32>(depth) << 2u;
}

fn depth_of_key(key: u32) -> f32 {
    return bitcast<f32>((key >> 2u) + select(FRINGE_BIAS, 0u, (key & KEY_INSIDE) != 0u));
}
