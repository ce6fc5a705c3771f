// Small pieces of mathematics.

const PI = 3.14159265;

// Some unit vector at right angles to a unit normal. It is made from X, or from Z if the normal is within 45 degrees of X.
fn any_tangent(normal: vec3f) -> vec3f {
    return normalize(cross(normal, select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 0.0, 1.0), abs(normal.x) > 0.7)));
}
