// Forward shading: the triangles are drawn again, and shaded where the visibility pass found them nearest.
#import render/raster/vertex
#import render/shade/sample_surface
#import render/shade/lighting
#if TERRAIN
#import render/shade/cached_sample
#endif

#if PARALLAX_DEPTH
#import render/visibility/triangle_info
@group(0) @binding(AT_TRIANGLE_INFO) var triangle_info: texture_2d<u32>;
#endif

struct Fragment {
    @location(0) radiance: vec4f,
#if KEEPS_VIEW_DEPTH
    @location(1) values: vec4u, // the view depth in w, as in the G-buffer
#endif
}

fn sample_point(point: TrianglePoint) -> GBufferSample {
#if TERRAIN
    if !is_mesh_root(point.root) && is_far_enough_to_cache(layer_cache.settings, point.position) {
        let entry = look_up_layers(point.position);
        if entry.found {
            return cached_sample(entry.texel, point.position);
        }
    }
#endif
    sample_density = select(0.0, MOVING_SAMPLE_DENSITY, frame.moving != 0u);
    let hit = find_hit(point.position, point.data, point.root, camera_ray(point.position), true);
    return sample_surface(point, hit, hit_surface(hit));
}

@fragment
fn fragment(in: Varyings, @builtin(sample_mask) coverage: u32) -> Fragment {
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
    var out = Fragment();
    // The other invocations of a 2x2 quad serve only for derivatives. They lie off the triangle, where they would miss the layer cache.
    if visible && coverage != 0u {
        let s = sample_point(TrianglePoint(position_at(in.clip.xy, view_depth_of(in.clip.z)), normal, in.data, in.root));
        out.radiance = shade_sample(s, pixel);
#if KEEPS_VIEW_DEPTH
        out.values.w = bitcast<u32>(max(dot(s.position, frame.forward), frame.near));
#endif
    }
    return out;
}
