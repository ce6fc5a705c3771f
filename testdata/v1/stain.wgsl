fn surface(at: SurfacePoint) -> Surface {
    var s = at.mapped;
    s.albedo *= parameters.tint * sample_triplanar(textures.stain, at, 0.5).rgb;
    s.smoothness = sample_triplanar(textures.wear, at, 0.5).g;
    return s;
}
