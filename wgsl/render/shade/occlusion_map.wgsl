// Ambient occlusion at half resolution. A texel holds the bits of two floats: the unoccluded share of the sky, and the view depth.
#import render/frame

@group(0) @binding(AT_OCCLUSION_MAP) var occlusion_map: texture_2d<u32>;

// The part of the map that covers the viewport.
fn occlusion_map_size() -> vec2u {
    return min((vec2u(frame.size) + 1u) / 2u, textureDimensions(occlusion_map));
}

// Its filters are bilateral: a texel's weight falls to 0 as its view depth differs by this many pixels' widths.
const OCCLUSION_DEPTH_TOLERANCE_PX = 40.0;
