// The terrain's base surface. A whole terrain and a paged one each define these functions:
//
//   terrain_ground(at)                                 the position and the slope at a point of the terrain
//   terrain_position(at)                               the position alone, which can be cheaper
//   filtered_slope(at, slope, pixel)                   the slope averaged over a pixel that is so many metres wide
//   in_hole(at)                                        whether the cell there is cut out
//   nested_bounds(start, span, radius, middle_height)  the NestedBounds of an edge
//   square_bounds(start, span)                         at least the range of heights over a square of two cells or more
//
// An edge runs from `start`, its smallest coordinates, over `span`. The middles of its descendants lie within `radius` of its own.
#import gpuscene/terrain/interpolation
#import gpuscene/terrain/pyramid
#if PAGED
#import gpuscene/terrain/pages
#import gpuscene/terrain/nodes
#else
#import gpuscene/terrain/whole
#endif

fn normal_of_slope(slope: vec2f) -> vec3f {
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}
