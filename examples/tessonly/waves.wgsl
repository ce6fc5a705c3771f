// A source of patches: a square of waves, as two right triangles that are always cut through the hypotenuse.
#import tess/view

@group(1) @binding(0) var<uniform> eye: vec4f;

// On the flat square, from the eye.
fn base(at: vec2u) -> vec3f {
    let xz = (vec2f(at) / f32(DOMAIN_ONE) - 0.5) * SIDE;
    return vec3f(xz.x, 0.0, xz.y) - eye.xyz;
}

fn corner(at: vec2u) -> Corner {
    return Corner(at, base(at));
}

fn source_root(index: u32) -> Patch {
    let near = index * DOMAIN_ONE;
    let far = DOMAIN_ONE - near;
    return Patch(corner(vec2u(near)), corner(vec2u(far)), corner(vec2u(far, near)), index);
}

// Importance comes from the edge's two ends alone, so the patches on both sides agree and leave no crack.
fn source_edge(p: Patch) -> Edge {
    let middle = corner((p.a.at + p.b.at) / 2u);
    let share = length(vec2f(vec2i(p.a.at) - vec2i(p.b.at))) / f32(DOMAIN_ONE);
    let metres = share * SIDE * SEGMENTS;
    let errors = AMPLITUDE * WAVENUMBER * WAVENUMBER * metres * metres / 8.0; // a chord's sag at the greatest curvature
    // A ball of 1.21 lengths about the middle holds those of all later edges, so importance only falls.
    let away = length(middle.position) - 1.21 * metres.x - AMPLITUDE;
    let bounds = Bounds(p.a.position, p.b.position, p.c.position, vec3f(0.0, AMPLITUDE, 0.0));
    return Edge(0u, middle, tess_importance(errors, metres, share, away), NESTING, FROM_MIDDLE, bounds);
}

// A point's data is its normal.
fn source_point(root: u32, at: vec2u) -> Point {
    let phase = (base(at) + eye.xyz).xz * WAVENUMBER;
    let s = sin(phase);
    let c = cos(phase);
    let slope = AMPLITUDE * WAVENUMBER * vec2f(c.x * c.y, -s.x * s.y);
    return Point(base(at) + vec3f(0.0, AMPLITUDE * s.x * c.y, 0.0), vec3f(-slope.x, 1.0, -slope.y));
}

fn source_keeps(p: Patch) -> bool { return true; }
fn source_shows(root: Patch) -> bool { return true; }
fn source_facing(root: u32) -> u32 { return FACING_FRONT; }

// Only uniform mode asks for faces, and this source declares none.
fn source_face(index: u32) -> Face { return Face(); }
