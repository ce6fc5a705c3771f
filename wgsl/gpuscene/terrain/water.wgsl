// The water plane: a fan of four triangles that meet under the eye, where precision matters most.
#import gpuscene/roots
#import gpuscene/terrain/appearance

// The position of one of the TERRAIN_WATER_VERTICES.
fn water_corner(index: u32) -> vec3f {
    let corner = (index / 3u + index % 3u) % (TERRAIN_WATER_VERTICES / 3u); // north-west, south-west, south-east, north-east
    let outer = select(appearance.bounds.xy, appearance.bounds.zw, vec2<bool>(corner >= 2u, corner == 1u || corner == 2u));
    let p = select(outer, clamp(vec2f(0.0), appearance.bounds.xy, appearance.bounds.zw), index % 3u == 0u);
    return vec3f(p.x, appearance.water_level, p.y);
}
