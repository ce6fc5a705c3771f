// The interface between the tessellator and a source, which is the WGSL that describes a surface.
// Positions are in metres from the eye. This module needs no constants from Go, so any shader may import it.
//
// A source is a module that defines these functions, and may call those of tess/view:
//
//   fn source_root(index: u32) -> Patch             one of the coarse triangles that the surface starts from
//   fn source_edge(p: Patch) -> Edge                the edge of p to bisect next
//   fn source_keeps(p: Patch) -> bool               false for a root or a half that lies outside the surface
//   fn source_shows(root: Patch) -> bool            false for a root that cannot be seen
//   fn source_face(index: u32) -> Face              a face to dice, in uniform mode
//   fn source_point(root: u32, at: vec2u) -> Point  the surface at a point of a root's domain, as a domain shader gives it
//   fn source_facing(root: u32) -> u32              FACING_FRONT, FACING_BACK or FACING_BOTH, with or without MARKED
//
// A source that sets the constant HOLES to true also defines:
//
//   fn source_covers(a: Vertex, b: Vertex, c: Vertex) -> bool   false for a triangle that lies in a hole
//
// NESTING, below, is tess.Nesting. A source that needs it passes it as a constant of its own.

// Domain coordinates are fixed point, so that midpoints are exact. This is 1, the side of a root's domain.
const DOMAIN_ONE = 0x40000000u;

// A corner of a patch.
struct Corner {
    at: vec2u,       // coordinates in the root's domain
    position: vec3f, // for the source's own use: the tessellator only carries it
}

// A root triangle, or a triangle that was made by bisecting one. It is counter-clockwise from the front.
struct Patch {
    a: Corner,
    b: Corner,
    c: Corner,
    root: u32,
}

// Rotates a patch's corners so that one of its sides, numbered as in Edge.side, becomes ab.
fn turned(p: Patch, side: u32) -> Patch {
    if side == 1u {
        return Patch(p.b, p.c, p.a, p.root);
    }
    if side == 2u {
        return Patch(p.c, p.a, p.b, p.root);
    }
    return p;
}

// A triangle or a quad for uniform mode to dice in a pattern. Its corners are (0,0), (1,0), (0,1) or (0,0), (1,0), (1,1), (0,1),
// counter-clockwise, and its point (u, v) has the domain coordinates origin + (u, v) * size.
struct Face {
    root: u32,  // what source_point is given for the face's vertices
    sides: u32, // 3 or 4
    origin: vec2u,
    size: vec2u,
    visible: bool, // false culls the face
}

// Which sides of a root are drawn.
const FACING_FRONT = 0u;
const FACING_BACK = 1u;
const FACING_BOTH = 2u;
// A bit that can be added to those. A view with MarkedOnly draws only the roots that have it.
const MARKED = 4u;

// A bounding volume: the triangle abc, swept by an axis-aligned box whose half-size is `reach`.
struct Bounds {
    a: vec3f,
    b: vec3f,
    c: vec3f,
    reach: vec3f,
}

// The point of an edge from which its new vertex morphs into place.
const FROM_MIDDLE = 0u;
const FROM_START = 1u;
const FROM_END = 2u;
const FROM_NOWHERE = 3u; // the vertex does not morph

// The edge of a patch that is bisected next. To leave no crack, the patches on both sides of the edge must
// compute the same middle, importance and origin, to the bit.
struct Edge {
    side: u32,      // 0 for ab, 1 for bc, 2 for ca
    middle: Corner, // the new corner, whose `at` is midway between those of the edge's ends
    // The error on screen divided by the error allowed, with the edge whole (x), in 8 segments (y) and in 64 (z): see tess_importance.
    // The edge is bisected if x is above tess_threshold(), and its tessellation factor is the number of segments that brings it
    // down to that. The importance must be at least NESTING times that of any edge that the bisection leads to.
    importance: vec3f,
    // The new vertex morphs as the importance rises from the threshold to this multiple of it, which is at most NESTING^6.
    // If it is above NESTING, vertices are made from others that are still morphing, and the bounds must allow for that.
    morph_span: f32,
    origin: u32,    // a FROM_ constant
    bounds: Bounds, // around the true surface of the whole patch
}

// A point of the true surface.
struct Point {
    position: vec3f,
    data: vec3f, // anything that interpolates linearly
}

// An element of the vertex buffer, tess.Vertex in Go.
struct Vertex {
    position: vec3f,
    root: u32,
    data: vec3f,
    tag: u32, // a hash that is the same for all vertices of a patch
}
