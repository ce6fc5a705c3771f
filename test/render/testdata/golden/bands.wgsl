// Horizontal copper bands with gaps between them.
fn surface(at: SurfacePoint) -> Surface {
    var s = at.mapped;
    s.albedo = vec3f(0.8, 0.4, 0.2);
    s.alpha = step(0.45, fract(at.local.y / parameters.width));
    return s;
}
