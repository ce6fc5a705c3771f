// Forward shading: the triangles are drawn again, and shaded where the visibility pass found them nearest.
#import render/raster/vertex
#import render/shade/sample_surface
#import render/shade/lighting

#if PARALLAX_DEPTH
#import render/visibility/triangle_info
@group(0) @binding(AT_TRIANGLE_INFO) var triangle_info: texture_2d<u32>;
#endif

struct Fragment {
    @location(0) radiance: vec4f,
    @location(1) values: vec4u, // the view depth in w, as in the G-buffer
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let normal = normalize(cross(normalize(dpdy(in.position)), normalize(dpdx(in.position))));
    let pixel = vec2i(in.clip.xy);
    var visible = (mesh_material_options(in) & OPTION_BLEND) == 0u;
#if PARALLAX_DEPTH
    // The depth buffer holds parallax hits, which two shaders need not find to the bit. So this compares the triangle's own depth.
    visible = visible && load_triangle_info(triangle_info, pixel).y == bitcast<u32>(in.clip.z);
#endif
    if !visible {
        discard;
    }
    let position = position_at(in.clip.xy, view_depth_of(in.clip.z));
    let hit = find_hit(position, in.data, in.root, camera_ray(position), true);
    let s = sample_surface(TrianglePoint(position, normal, in.data, in.root), hit, hit_surface(hit));
    return Fragment(shade_sample(s, pixel), vec4u(0u, 0u, 0u, bitcast<u32>(max(dot(hit.position, frame.forward), frame.near))));
}
