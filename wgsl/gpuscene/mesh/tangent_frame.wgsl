// Normal mapping on a mesh: from a normal in texture space to one in the world.
#import gpuscene/mesh/derivatives

// The world directions of the maps' right and up. They are the mesh's tangent and bitangent, turned by the material's UV transform.
// The bitangent points toward decreasing v.
fn map_tangents(d: SurfaceDerivatives, m: Material, normal: vec3f) -> mat2x3f {
    let tangent = normalize_or_up(d.tangent.xyz - normal * dot(d.tangent.xyz, normal));
    let bitangent = cross(normal, tangent) * d.tangent.w;
    return mat2x3f(normalize_or_up(tangent * m.uv_from_u.x - bitangent * m.uv_from_v.x), normalize_or_up(bitangent * m.uv_from_v.y - tangent * m.uv_from_u.y));
}

// Takes a tilt, which is what the maps add to the normal, from texture space to the world.
// The axes are normalised, so that scaling an object does not flatten its bumps.
fn tilt_to_world(d: SurfaceDerivatives, m: Material, normal: vec3f, tilt: vec3f) -> vec3f {
    let tangents = map_tangents(d, m, normal);
    let from_uv = mat3x3f(tangents[0], normal, -tangents[1]) * tilt;
    let from_object = mat3x3f(normalize_or_up(d.linear[0]), normalize_or_up(d.linear[1]), normalize_or_up(d.linear[2])) * tilt;
    return select(select(tilt, from_object, d.space == SPACE_OBJECT), from_uv, d.space == SPACE_UV);
}

// The surface gradient of a cube map's or a function's heights, from central differences over about a pixel. It is 0 for a height map.
fn object_height_gradient(d: SurfaceDerivatives, m: Material, normal: vec3f, pixel_size: f32) -> vec3f {
    let radius = max(0.5 * pixel_size, select(0.0, d.cube_texel_size, m.height_source == HEIGHTS_FROM_CUBE));
    let st_gradients = project_onto_plane(d.st_gradients, normal);
    var sum = vec3f(0.0);
    for (var i = 0u; i < select(4u, 0u, m.height_source == HEIGHTS_FROM_MAP); i++) {
        let gradient = select(st_gradients[0], st_gradients[1], i >= 2u);
        let axis = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u);
        let stride = max(radius * length(gradient), 1e-20) * select(1.0, -1.0, (i & 1u) == 1u);
        let neighbour = ObjectPoint(d.object.position + d.object_dpdst * axis * stride, d.object.normal, d.object.uv + d.duvdst * axis * stride);
        sum += gradient * object_height(m, neighbour) * m.relief / (2.0 * stride);
    }
    return sum;
}
