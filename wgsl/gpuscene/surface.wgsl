// Material evaluation: from a surface interaction to its Surface. Shading, exports and bakes all call surface_at, so they agree.
#import gpuscene/interaction
#import gpuscene/material/alpha
#import gpuscene/material/variation
#if SURFACE_FUNCTIONS
#import gpuscene/material/surface_function

// The argument for a material's surface function. A surface without UVs gets those of the projection from above.
fn make_surface_point(si: SurfaceInteraction, material: u32, at: Footprint, mapped: Surface) -> SurfacePoint {
    let m = material_at(material);
    let size = sqrt(length(at.dpdx) * length(at.dpdy));
    let east = vec3f(1.0, 0.0, 0.0) - at.normal * at.normal.x; // it vanishes where the normal is along x
    let tangent = select(vec3f(0.0, 0.0, -at.normal.x), normalize(east), abs(at.normal.x) < 0.999);
    var point = SurfacePoint(at.world, at.world, at.normal, tangent, cross(at.normal, tangent),
        at.world.xz * m.repeats_u, si.base.height, size, size * m.repeats_u, mapped);
#if MESHES
    if si.on_mesh {
        point.local = si.derivatives.object.position;
        if si.derivatives.has_uv {
            let tangents = map_tangents(si.derivatives, m, at.normal);
            let gradients = uv_gradients(si.derivatives, m, at.normal);
            point.tangent = tangents[0];
            point.bitangent = tangents[1];
            point.uv = transform_uv(m, si.uv);
            point.uv_size = sqrt(length(at.dpdx * gradients) * length(at.dpdy * gradients));
        }
    }
#endif
    return point;
}

// Passes the mapped surface through each material's surface function, and blends the results.
fn apply_surface_functions(si: SurfaceInteraction, weights: vec2f, at: Footprint, mapped: Surface) -> Surface {
    var sum = Surface();
    for (var i = 0u; i < material_count(si.blend); i++) {
        let material = si.blend.materials[i];
        sum = add_weighted(sum, call_surface_function(material, make_surface_point(si, material, at, mapped)), weights[i]);
    }
    sum.normal = normalize(sum.normal);
    return sum;
}
#endif

// The footprint is in the world, and so is the normal of the result. `pixel_size` is in metres.
fn surface_at(si: SurfaceInteraction, at: Footprint, pixel_size: f32) -> Surface {
    let footprint = texture_footprint(si, at);
    let filter_width = 0.5 * pixel_size * min_scale(footprint.units_per_metre);
    let relief = relief_in(si.blend, footprint.space, footprint.at.position, footprint.at.normal, filter_width);
    var s = sample_materials(si.blend, relief, footprint);
#if MESHES
    if si.on_mesh {
        let m = material_at(si.blend.materials.x);
        let tilted = normalize(at.normal + tilt_to_world(si.derivatives, m, at.normal, s.normal - footprint.at.normal));
        s.normal = normalize(tilted - object_height_gradient(si.derivatives, m, at.normal, pixel_size));
        s.albedo = s.albedo * si.vertex_color;
        s.alpha = s.alpha * si.vertex_alpha;
    }
#endif
#if SURFACE_FUNCTIONS
    s = apply_surface_functions(si, relief.material_weights, at, s);
#endif
    s.alpha = select(1.0, s.alpha, uses_alpha(si.blend.materials.x));
#if TERRAIN
    if !si.on_mesh {
        s = overlay_surface(s, si, at);
    }
#endif
    return s;
}
