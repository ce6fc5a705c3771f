// Ambient occlusion at half resolution.
#import render/shade/occlusion_texel

@group(0) @binding(AT_OCCLUSION_MAP) var occlusion_map: texture_2d<u32>;

// The part of the map that covers the viewport.
fn occlusion_map_size() -> vec2u {
    return min((vec2u(frame.size) + 1u) / 2u, textureDimensions(occlusion_map));
}

fn load_occlusion(columns: vec4i, rows: vec4i) -> vec4u {
    return vec4u(textureLoad(occlusion_map, vec2i(columns.x, rows.x), 0).x, textureLoad(occlusion_map, vec2i(columns.y, rows.y), 0).x,
        textureLoad(occlusion_map, vec2i(columns.z, rows.z), 0).x, textureLoad(occlusion_map, vec2i(columns.w, rows.w), 0).x);
}
