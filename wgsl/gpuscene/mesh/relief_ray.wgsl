// Rays through the relief of a mesh. They follow the curve of the base to second order.
#import gpuscene/material/relief_ray
#import gpuscene/mesh/derivatives

// The ray in a unit direction, in world space.
fn world_relief_ray(d: SurfaceDerivatives, blend: MaterialBlend, start: BasePoint, direction: vec3f) -> ReliefRay {
    let st_rate = direction * d.st_gradients;
    let position_rate = d.dpdst * st_rate;
    let normal_rate = d.dndst * st_rate;
    let square_terms = 0.5 * d.curved * vec2f(dot(position_rate, normal_rate), dot(direction, normal_rate)); // of the base's drop, and of the height
    return ReliefRay(blend, SPACE_WORLD, 1.0, mat3x3f(start.position, position_rate, -start.normal * square_terms.x), mat2x3f(start.normal, normal_rate),
        vec3f(start.height, dot(direction, d.height_gradient), square_terms.y), mat2x2f(d.object.uv, d.duvdst * st_rate), 1.0);
}

// The same ray in object space. Its heights stay in metres.
fn object_relief_ray(d: SurfaceDerivatives, world: ReliefRay, direction: vec3f) -> ReliefRay {
    let st_rate = direction * d.st_gradients;
    let position_rate = d.object_dpdst * st_rate;
    let normal_rate = d.object_dndst * st_rate;
    var ray = world;
    ray.space = SPACE_OBJECT;
    ray.position = mat3x3f(d.object.position, position_rate, d.object.normal * (-0.5 * d.curved * dot(position_rate, normal_rate)));
    ray.normal = mat2x3f(d.object.normal, normal_rate);
    return ray;
}

// The ray in a unit direction, in the space that the material's heights are looked up in.
fn mesh_relief_ray(d: SurfaceDerivatives, blend: MaterialBlend, start: BasePoint, direction: vec3f) -> ReliefRay {
    let m = material_at(blend.materials.x);
    var ray = world_relief_ray(d, blend, start, direction);
    if d.space == SPACE_OBJECT || m.height_source != HEIGHTS_FROM_MAP {
        ray = object_relief_ray(d, ray, direction);
    } else if d.space == SPACE_UV {
        let uv = transform_uv(m, ray.uv[0]);
        let uv_rate = transform_uv_offset(m, ray.uv[1]);
        ray.space = SPACE_UV;
        ray.position = mat3x3f(vec3f(uv.x, 0.0, uv.y), vec3f(uv_rate.x, 0.0, uv_rate.y), vec3f(0.0));
        ray.normal = mat2x3f(vec3f(0.0, 1.0, 0.0), vec3f(0.0));
    }
    ray.units_per_metre = min_scale(texture_units_per_metre(d, m, start.normal));
    return ray;
}
