// The water's surface: four triangles that meet under the eye, where they must be most precise.
#import gpuscene/terrain/look

// In place of a vertex's displacement, which is never so large.
const WATER_DATA = vec3f(0.0, 50000.0, 0.0);

// One of twelve vertices, from the eye.
fn water_corner(index: u32) -> vec3f {
    let corner = (index / 3u + index % 3u) & 3u; // north-west, south-west, south-east, north-east
    let outer = select(look.bounds.xy, look.bounds.zw, vec2<bool>(corner >= 2u, corner == 1u || corner == 2u));
    let p = select(outer, clamp(vec2f(0.0), look.bounds.xy, look.bounds.zw), index % 3u == 0u);
    return vec3f(p.x, look.water_level, p.y);
}
