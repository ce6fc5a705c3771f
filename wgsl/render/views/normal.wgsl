// The shading normal, in world space.

// A pixel's three floats, as a .pfm file and Renderer.Floats hold them. A ViewPoint, declared in render/shade/resolve,
// has the parallax hit, the material's Surface and the GBufferSample of render/shade/gbuffer. Only that kernel sets VIEW_VALUES.
#if VIEW_VALUES
fn normal_value(point: ViewPoint) -> vec3f {
    return point.gbuffer.normal;
}
#endif

// Their colour on a screen, in sRGB from 0 to 1.
fn normal_color(value: vec3f, view_depth: f32) -> vec3f {
    return value * 0.5 + 0.5;
}
