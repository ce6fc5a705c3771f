// The terrain's base surface. Either way of keeping it gives terrain_ground, terrain_position, filtered_slope, in_hole, square_edge and edge_nest.
#import gpuscene/terrain/cells
#if PAGED
#import gpuscene/terrain/pages
#import gpuscene/terrain/nodes
#else
#import gpuscene/terrain/whole
#endif

fn normal_of(slope: vec2f) -> vec3f {
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}
