// A drawn point in terms of its base surface and materials, on terrain or on a mesh.
#import material/parallax
#import material/surface
#if TERRAIN
#import terrain/ground
#import terrain/layers
#endif
#if MESHES
#import mesh/base
#import material/uv
#endif

struct Spot {
    coat: Coat,
    footing: Footing,
    marches: bool, // its heights are projected, so parallax can follow them
    on_mesh: bool,
    mapped: bool,  // by UVs
    mirrored: bool,
    tint: vec3f,
    slope: vec3f,  // of heights that no map of the material knows
    uv: vec2f,
    uv_gradient: mat2x3f, // of u and of v, per metre
    tangent: vec4f,
}

#if TERRAIN
fn terrain_spot(drawn: vec3f, displacement: vec3f, ray: vec3f, pixel: f32) -> Spot {
    let at = ground_at(drawn.xz - displacement.xz);
    let ground = terrain_ground(at);
    let facing = abs(dot(ray, normal_of(ground.slope)));
    let normal = normal_of(filtered_slope(at, ground.slope, pixel / sqrt(max(facing, 0.1))));

    // On a steep slope the drawn point is far from the ground below it, and near to the ground beside it.
    let height = dot(drawn - ground.position, normal);
    var spot = Spot();
    spot.footing = Footing(drawn - normal * height, normal, height);
    spot.coat = terrain_coat(spot.footing.base, normal);
    spot.marches = true;
    spot.tint = vec3f(1.0);
    return spot;
}
#endif

#if MESHES
// The slope of a cube map or a function, from central differences over about a pixel.
fn local_slope(m: Material, base: Base, gradients: mat2x3f, reach: f32) -> vec3f {
    var slope = vec3f(0.0);
    for (var i = 0u; i < 4u; i++) {
        let gradient = select(gradients[0], gradients[1], i >= 2u);
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u);
        let stride = reach * length(gradient) * select(1.0, -1.0, (i & 1u) == 1u);
        let there = Local(base.position + base.position_by_st * way * stride, unit_or_up(base.normal), base.uv + base.uv_by_st * way * stride);
        slope += gradient * local_height(m, there) * m.relief / (2.0 * stride);
    }
    return slope;
}

fn mesh_spot(drawn: vec3f, data: vec3f, root: u32, pixel: f32) -> Spot {
    let instance = find_instance(root, 0u);
    let face = face_of_root(instance, root);
    let base = base_at(instance, face, data.xy);
    let slot = material_slot(instance, face_shape(instance, face).slots.x);
    let m = materials[slot.material];
    let normal = unit_or_up(instance.cofactors * base.normal);

    // How the face's two coordinates change per metre, within its plane.
    let along_s = instance.linear * base.position_by_st[0];
    let along_t = instance.linear * base.position_by_st[1];
    let plane = unit_or_up(cross(unit_or_up(along_s), unit_or_up(along_t)));
    let area = max(dot(cross(along_s, along_t), plane), 1e-30);
    let gradients = mat2x3f(cross(along_t, plane) / area, cross(plane, along_s) / area);

    var spot = Spot();
    spot.coat = Coat(vec2u(slot.material), vec2f(1.0, 0.0));
    spot.footing = Footing(drawn - unit_or_up(instance.cofactors * base.direction) * data.z, normal, data.z);
    spot.on_mesh = true;
    spot.mapped = instance.has_uv && (m.options & OPTION_TRIPLANAR) == 0u;
    spot.marches = !spot.mapped && m.height_source == HEIGHTS_FROM_MAP;
    spot.mirrored = instance.handedness < 0.0;
    spot.tint = base.color;
    spot.uv = base.uv;
    spot.uv_gradient = gradients * transpose(base.uv_by_st);
    let tangent = instance.linear * base.tangent.xyz;
    spot.tangent = vec4f(unit_or_up(tangent - normal * dot(tangent, normal)), select(1.0, -1.0, (base.tangent.w < 0.0) != spot.mirrored));
    if m.height_source != HEIGHTS_FROM_MAP {
        let texel = select(0.0, 1.0 / (slot.mean_repeats * MAP_SIDE), m.height_source == HEIGHTS_FROM_CUBE);
        spot.slope = local_slope(m, base, gradients, max(0.5 * pixel, texel));
    }
    return spot;
}

fn uv_surface(spot: Spot, at: Footprint) -> Surface {
    let m = materials[spot.coat.materials.x];
    let across = map_offset(m, at.across * spot.uv_gradient);
    let down = map_offset(m, at.down * spot.uv_gradient);
    let gradient = spot.uv_gradient * transpose(mat2x2f(m.uv_from_u, m.uv_from_v));
    var s = mapped_surface(m, m.layers.x, map_uv(m, spot.uv, max(length(across), length(down))), across, down,
        vec2f(length(gradient[0]), length(gradient[1])));

    // The maps' axes, in the tangent frame of the mesh's own UVs. Its second axis is up the image, against v.
    let bitangent = cross(at.normal, spot.tangent.xyz) * spot.tangent.w;
    let right = unit_or_up(spot.tangent.xyz * m.uv_from_u.x - bitangent * m.uv_from_v.x);
    let up = unit_or_up(bitangent * m.uv_from_v.y - spot.tangent.xyz * m.uv_from_u.y);
    s.normal = normalize(right * s.normal.x + up * s.normal.y + at.normal * s.normal.z);
    return s;
}
#endif

// Roots 0 and 1 are the terrain's.
fn find_spot(drawn: vec3f, data: vec3f, root: u32, ray: vec3f, pixel: f32) -> Spot {
#if MESHES
    if root >= 2u {
        return mesh_spot(drawn, data, root - 2u, pixel);
    }
#endif
#if TERRAIN
    return terrain_spot(drawn, data, ray, pixel);
#else
    return Spot();
#endif
}

fn surface_at(spot: Spot, at: Footprint, pixel: f32) -> Surface {
    var s: Surface;
    if !spot.mapped {
        s = coat_surface(spot.coat, relief_at(spot.coat, at.position, at.normal, 0.5 * pixel), at);
    }
#if MESHES
    if spot.mapped {
        s = uv_surface(spot, at);
    }
    s.albedo = s.albedo * spot.tint;
    s.normal = normalize(s.normal - (spot.slope - at.normal * dot(spot.slope, at.normal)));
#endif
    return s;
}
