// The differential geometry of a mesh at a point: how the base position, the normal and the UVs change nearby.
//
// A point in space is base(s, t) + direction(s, t) * height. Inverting the Jacobian of that gives the gradients of s, t and the height.
// They serve as the tangent space of parallax mapping, and hold under any scale, shear or mirroring of the object or of its UVs.
#import gpuscene/material/footprint
#import gpuscene/material/mesh_mapping
#import gpuscene/material/object_height
#import gpuscene/mesh/base_surface

// Vectors are in the world, unless their names say otherwise.
struct SurfaceDerivatives {
    space: u32, // the material's texture space
    st: vec2f,
    quad: bool,
    has_uv: bool,
    object: ObjectPoint,
    st_gradients: mat2x3f, // so (s, t) changes by v * st_gradients over a vector v
    direction: vec3f,      // the unit vector that heights are measured along
    height_gradient: vec3f,
    curved: f32,         // 1 if the base is taken to curve as its normal turns; 0 if it is the flat face
    chord_offset: vec3f, // from the point that (s, t) and the height describe, to the rasterised point
    // Partial derivatives by s and by t: pbrt's dpdu and dpdv, dndu and dndv.
    dpdst: mat2x3f,
    dndst: mat2x3f,
    object_dpdst: mat2x3f,
    object_dndst: mat2x3f,
    duvdst: mat2x2f,
    linear: mat3x3f,      // as in Instance
    tangent: vec4f,       // w is the bitangent's handedness
    cube_texel_size: f32, // of a cube map of heights, in metres
    variation_eye: vec4f, // as in Instance
}

// Projects two vectors onto the plane with a unit normal.
fn project_onto_plane(pair: mat2x3f, normal: vec3f) -> mat2x3f {
    return mat2x3f(pair[0] - normal * dot(pair[0], normal), pair[1] - normal * dot(pair[1], normal));
}

// The derivatives of normalize(v), from those of v.
fn normalized_derivatives(v: vec3f, dvdst: mat2x3f) -> mat2x3f {
    return project_onto_plane(dvdst, normalize_or_up(v)) * inverseSqrt(max(dot(v, v), 1e-30));
}

// A shading normal whose cosine with the face's is less than this is not taken to describe a smooth surface.
const MIN_SMOOTH_COSINE = 0.3;
// The Jacobian counts as singular if its determinant is less than this fraction of the face's own.
const MIN_JACOBIAN = 0.1;

// `position` and `data` are those of the rasterised point.
fn surface_derivatives(instance: Instance, face: u32, base: BaseSurface, slot: MaterialSlot, position: vec3f, data: vec3f) -> SurfaceDerivatives {
    let m = material_at(slot.material);
    // Displacement needs a direction that is continuous across hard edges. Parallax alone can follow the shading normal.
    let displaced = slot.max_displacement > 0.0;
    let normal = instance.normal_matrix * base.normal;
    let direction = select(normal, instance.normal_matrix * base.direction, displaced);
    let up = normalize_or_up(direction);

    var d = SurfaceDerivatives();
    d.space = mesh_texture_space(m, instance.has_uv);
    d.st = data.xy;
    d.quad = face < instance.quads;
    d.has_uv = instance.has_uv;
    d.direction = up;
    d.variation_eye = instance.variation_eye;
    d.object = ObjectPoint(base.position + object_offset(slot), normalize_or_up(base.normal), base.uv);
    d.chord_offset = position - up * data.z - object_to_world(instance, base.position);
    d.dpdst = instance.linear * base.dpdst;
    d.dndst = normalized_derivatives(normal, instance.normal_matrix * base.dndst);
    d.object_dpdst = base.dpdst;
    d.object_dndst = normalized_derivatives(base.normal, base.dndst);
    d.duvdst = base.duvdst;
    d.linear = instance.linear;
    d.tangent = vec4f(instance.linear * base.tangent.xyz, select(1.0, -1.0, (base.tangent.w < 0.0) != (instance.handedness < 0.0)));
    d.cube_texel_size = 1.0 / (slot.repeats_per_metre * height_min_side(m.layers.x));

    // A ray through the whole relief crosses many faces, so it follows the smooth surface that their shading normals describe.
    let face_normal = normalize_or_up(cross(normalize_or_up(d.dpdst[0]), normalize_or_up(d.dpdst[1])));
    if (SMOOTHED || !displaced) && abs(dot(face_normal, normalize_or_up(normal))) > MIN_SMOOTH_COSINE {
        d.curved = 1.0;
        d.dpdst = project_onto_plane(d.dpdst, normalize_or_up(normal));
        d.object_dpdst = project_onto_plane(d.object_dpdst, d.object.normal);
    }

    // The Jacobian's columns are the two of `tangents`, and `outward`. It is singular deep in a hollow, where the directions cross,
    // and where the direction lies in the face. The flat face's own Jacobian is used there.
    var tangents = d.dpdst + normalized_derivatives(direction, instance.normal_matrix * base.ddirectiondst) * data.z;
    var outward = up;
    let area = cross(d.dpdst[0], d.dpdst[1]);
    if dot(cross(tangents[0], tangents[1]), up) * sign(dot(area, up)) < MIN_JACOBIAN * length(area) {
        tangents = d.dpdst;
        outward = select(face_normal, -face_normal, dot(face_normal, up) < 0.0);
    }
    let volume = dot(cross(tangents[0], tangents[1]), outward);
    let inverse_volume = select(0.0, 1.0 / volume, abs(volume) > 1e-30);
    d.st_gradients = mat2x3f(cross(tangents[1], outward), cross(outward, tangents[0])) * inverse_volume;
    d.height_gradient = cross(tangents[0], tangents[1]) * inverse_volume;
    return d;
}

fn is_within_face(d: SurfaceDerivatives) -> bool {
    return all(d.st == saturate(d.st)) && (d.quad || d.st.x + d.st.y <= 1.0);
}

// The gradients of the maps' u and v along the surface.
fn uv_gradients(d: SurfaceDerivatives, m: Material, normal: vec3f) -> mat2x3f {
    return project_onto_plane(d.st_gradients, normal) * transpose(mat2x2f(m.uv_from_u, m.uv_from_v) * d.duvdst);
}

// The scale of the texture space, along each of its axes.
fn texture_units_per_metre(d: SurfaceDerivatives, m: Material, normal: vec3f) -> vec3f {
    let gradients = uv_gradients(d, m, normal);
    let of_uv = vec2f(length(gradients[0]), length(gradients[1]));
    let of_object = 1.0 / max(vec3f(length(d.linear[0]), length(d.linear[1]), length(d.linear[2])), vec3f(1e-20));
    return select(select(vec3f(1.0), of_object, d.space == SPACE_OBJECT), of_uv.xxy, d.space == SPACE_UV);
}

fn mesh_texture_footprint(d: SurfaceDerivatives, m: Material, at: Footprint) -> TextureFootprint {
    let dstdx = at.dpdx * d.st_gradients;
    let dstdy = at.dpdy * d.st_gradients;
    let position = select_in_space(d.space, at.position, d.object.position, transform_uv(m, d.object.uv));
    let world = select(at.world, at.position + d.variation_eye.xyz, d.variation_eye.w > 0.0);
    let mapped = Footprint(position, select(position, world, d.space == SPACE_WORLD),
        select_normal_in_space(d.space, at.normal, d.object.normal),
        select_in_space(d.space, at.dpdx, d.object_dpdst * dstdx, transform_uv_offset(m, d.duvdst * dstdx)),
        select_in_space(d.space, at.dpdy, d.object_dpdst * dstdy, transform_uv_offset(m, d.duvdst * dstdy)));
    return TextureFootprint(d.space, mapped, texture_units_per_metre(d, m, at.normal));
}
