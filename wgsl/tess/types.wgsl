// What the tessellator and a source of patches say to each other. Positions are in metres from the eye.
//
// A source is a module that defines:
//
//   fn source_root(index: u32) -> Patch
//   fn source_edge(p: Patch) -> Edge           the edge of p to bisect next
//   fn source_keeps(p: Patch) -> bool          false for a half that lies outside the surface
//   fn source_shows(root: Patch) -> bool       false for a root that cannot be seen
//   fn source_face(index: u32) -> Face         for uniform mode
//   fn source_point(root: u32, at: vec2u) -> Point
//   fn source_facing(root: u32) -> u32         FACING_FRONT, FACING_BACK or FACING_BOTH, perhaps with MARKED
//   fn source_covers(a: Vertex, b: Vertex, c: Vertex) -> bool   if it sets the constant HOLES: false for a triangle in one
//
// It may call the functions of tess/view.

// The side of a root's domain.
const DOMAIN_ONE = 0x40000000u;

struct Corner {
    at: vec2u,       // exact coordinates in the root's domain
    position: vec3f, // for the source's own use
}

// A triangle, counter-clockwise from the front.
struct Patch {
    a: Corner,
    b: Corner,
    c: Corner,
    root: u32,
}

// Turns a patch so that one of its sides becomes ab.
fn turned(p: Patch, side: u32) -> Patch {
    if side == 1u {
        return Patch(p.b, p.c, p.a, p.root);
    }
    if side == 2u {
        return Patch(p.c, p.a, p.b, p.root);
    }
    return p;
}

// A triangle or a quad to be diced in a pattern. Its corners are (0,0), (1,0), (0,1) or (0,0), (1,0), (1,1), (0,1),
// counter-clockwise, and its point (u, v) has the coordinates origin + (u, v) * size.
struct Face {
    root: u32,
    sides: u32,
    origin: vec2u,
    size: vec2u,
    visible: bool,
}

// Which sides of a root are drawn.
const FACING_FRONT = 0u;
const FACING_BACK = 1u;
const FACING_BOTH = 2u;
// A view can ask for just the roots that have this bit too.
const MARKED = 4u;

// A box of half-size `reach`, swept over a triangle.
struct Bounds {
    a: vec3f,
    b: vec3f,
    c: vec3f,
    reach: vec3f,
}

// Where a new vertex starts from as it morphs into place.
const FROM_MIDDLE = 0u;
const FROM_START = 1u;
const FROM_END = 2u;
const FROM_NOWHERE = 3u; // it appears in place

// The patches on both sides of an edge must agree on its middle, importance and origin, to the bit.
struct Edge {
    side: u32, // 0 for ab, 1 for bc, 2 for ca
    middle: Corner, // its `at` is midway between those of the ends
    // Error on screen over the error allowed, with the edge whole, in 8 segments and in 64. The edge's
    // factor is where that falls to 1. It is at least NESTING times that of any edge its bisection leads to.
    importance: vec3f,
    // The multiple of the threshold at which the middle is fully in place: at most NESTING^6. Past NESTING itself,
    // the bounds must also hold the patch while its corners are on their way.
    morph_span: f32,
    origin: u32,
    bounds: Bounds, // around all of the patch's true surface
}

struct Point {
    position: vec3f,
    data: vec3f, // anything that interpolates linearly
}

// As emitted. Until it is placed, position.xy and data.xy hold the high and low 16 bits of its `at`.
struct Vertex {
    position: vec3f,
    root: u32,
    data: vec3f,
    tag: u32, // a hash of its patch; or until it is morphed, its Growth
}
