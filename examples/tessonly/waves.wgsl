// A source for the tessellator: a square of waves, as two right triangles that are always bisected through the hypotenuse.
// wgsl/tess/types.wgsl describes the source_ functions. main.go supplies SIDE, AMPLITUDE, WAVENUMBER and NESTING.
#import tess/view

@group(1) @binding(0) var<uniform> eye: vec4f; // in world space

// An edge's bounding sphere has this radius, in edge lengths. A child edge is 1/sqrt(2) as long, and its middle is 1/sqrt(8) lengths away,
// so a radius of at least (1 + sqrt(2)) / 2 encloses the child's sphere too. No child is then nearer to the eye than its parent.
const SPHERE_RADIUS = 1.21;

// A point of the undisplaced square, relative to the eye.
fn flat_position(at: vec2u) -> vec3f {
    let xz = (vec2f(at) / f32(DOMAIN_ONE) - 0.5) * SIDE;
    return vec3f(xz.x, 0.0, xz.y) - eye.xyz;
}

fn corner(at: vec2u) -> Corner {
    return Corner(at, flat_position(at));
}

// The two roots share the square's diagonal, which is side ab of both.
fn source_root(index: u32) -> Patch {
    let start = index * DOMAIN_ONE;
    let end = DOMAIN_ONE - start;
    return Patch(corner(vec2u(start)), corner(vec2u(end)), corner(vec2u(end, start)), index);
}

// Importance comes from the edge's two ends alone, so the patches on both sides agree and leave no crack.
fn source_edge(p: Patch) -> Edge {
    let middle = corner((p.a.at + p.b.at) / 2u);
    let fraction_of_side = length(vec2f(vec2i(p.a.at) - vec2i(p.b.at))) / f32(DOMAIN_ONE);
    let metres = fraction_of_side * SIDE * SEGMENTS; // a segment's length, with the edge whole, in 8 segments and in 64
    let errors = AMPLITUDE * WAVENUMBER * WAVENUMBER * metres * metres / 8.0; // a chord's sag is at most curvature * length^2 / 8
    let nearest = length(middle.position) - SPHERE_RADIUS * metres.x - AMPLITUDE;
    let bounds = Bounds(p.a.position, p.b.position, p.c.position, vec3f(0.0, AMPLITUDE, 0.0));
    return Edge(0u, middle, tess_importance(errors, metres, fraction_of_side, nearest), NESTING, FROM_MIDDLE, bounds);
}

// A point's data is its normal.
fn source_point(root: u32, at: vec2u) -> Point {
    let phase = (flat_position(at) + eye.xyz).xz * WAVENUMBER;
    let s = sin(phase);
    let c = cos(phase);
    let slope = AMPLITUDE * WAVENUMBER * vec2f(c.x * c.y, -s.x * s.y);
    return Point(flat_position(at) + vec3f(0.0, AMPLITUDE * s.x * c.y, 0.0), vec3f(-slope.x, 1.0, -slope.y));
}

// The surface fills both roots, and the tessellator's own frustum culling is enough.
fn source_keeps(p: Patch) -> bool { return true; }
fn source_shows(root: Patch) -> bool { return true; }
fn source_facing(root: u32) -> u32 { return FACING_FRONT; }

// Only uniform mode asks for faces, and this source declares none.
fn source_face(index: u32) -> Face { return Face(); }
