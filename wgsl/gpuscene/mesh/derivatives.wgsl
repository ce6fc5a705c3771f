// A mesh's surface around one point: how its base, normal and UVs change as a ray moves on from there.
//
// A point in space is base + direction * height, at some coordinates (s, t) of a face. Inverting the derivative of that
// gives the tangent space of parallax, whatever the scale, shear or mirroring of the object and of its UVs.
#import gpuscene/mesh/base
#import gpuscene/material/surface
#import gpuscene/material/relief_ray

struct SurfaceDerivatives {
    space: u32, // that the maps lie in
    st: vec2f,
    quad: bool,
    has_uv: bool,
    local: Local,
    gradients: mat2x3f, // of s and of t, in the world
    direction: vec3f,   // that heights are measured along
    rise: vec3f,        // the gradient of the height
    curved: f32,        // 1 if the base curves as its normal turns; 0 if it is the flat face
    miss: vec3f,        // from where (s, t) and the height say that the point is, to where it was drawn
    base_by_st: mat2x3f,
    normal_by_st: mat2x3f,
    local_by_st: mat2x3f,
    local_normal_by_st: mat2x3f,
    uv_by_st: mat2x2f,
    linear: mat3x3f,
    tangent: vec4f,
    cube_texel: f32, // in metres
    anchored_eye: vec4f, // SlotShifts.eye
}

// Two vectors, less their parts along a unit vector.
fn flattened(pair: mat2x3f, normal: vec3f) -> mat2x3f {
    return mat2x3f(pair[0] - normal * dot(pair[0], normal), pair[1] - normal * dot(pair[1], normal));
}

// The derivative of normalize(v).
fn turning_of(v: vec3f, by_st: mat2x3f) -> mat2x3f {
    return flattened(by_st, unit_or_up(v)) * inverseSqrt(max(dot(v, v), 1e-30));
}

fn skin_at(instance: Instance, face: u32, base: Base, slot: MaterialSlot, drawn: vec3f, data: vec3f) -> SurfaceDerivatives {
    let m = materials[slot.material];
    // Vertices move along a direction that is the same on both sides of a hard edge. Parallax alone has no need of that.
    let displaced = slot.reach > 0.0;
    let normal = instance.cofactors * base.normal;
    let direction = select(normal, instance.cofactors * base.direction, displaced);
    let up = unit_or_up(direction);

    var skin = SurfaceDerivatives();
    skin.space = space_on_mesh(m, instance.has_uv);
    skin.st = data.xy;
    skin.quad = face < instance.quads;
    skin.has_uv = instance.has_uv;
    skin.direction = up;
    let shifts = slot_shifts(slot);
    skin.anchored_eye = shifts.eye;
    skin.local = Local(base.position + shifts.local, unit_or_up(base.normal), base.uv);
    skin.miss = drawn - up * data.z - to_world(instance, base.position);
    skin.base_by_st = instance.linear * base.position_by_st;
    skin.normal_by_st = turning_of(normal, instance.cofactors * base.normal_by_st);
    skin.local_by_st = base.position_by_st;
    skin.local_normal_by_st = turning_of(base.normal, base.normal_by_st);
    skin.uv_by_st = base.uv_by_st;
    skin.linear = instance.linear;
    skin.tangent = vec4f(instance.linear * base.tangent.xyz, select(1.0, -1.0, (base.tangent.w < 0.0) != (instance.handedness < 0.0)));
    skin.cube_texel = 1.0 / (slot.mean_repeats * map_sizes.height_side);

    // A ray through the whole relief crosses many faces, so it takes the smooth surface that their normals stand for.
    // Normals that lie nearly in their face stand for none.
    let plane = unit_or_up(cross(unit_or_up(skin.base_by_st[0]), unit_or_up(skin.base_by_st[1])));
    if (SMOOTHED || !displaced) && abs(dot(plane, unit_or_up(normal))) > 0.3 {
        skin.curved = 1.0;
        skin.base_by_st = flattened(skin.base_by_st, unit_or_up(normal));
        skin.local_by_st = flattened(skin.local_by_st, skin.local.normal);
    }

    // Deep in a hollow, or with such normals, the derivative has no inverse, and that of the face itself stands in.
    var along = skin.base_by_st + turning_of(direction, instance.cofactors * base.direction_by_st) * data.z;
    var outward = up;
    let area = cross(skin.base_by_st[0], skin.base_by_st[1]);
    if dot(cross(along[0], along[1]), up) * sign(dot(area, up)) < 0.1 * length(area) {
        along = skin.base_by_st;
        outward = select(plane, -plane, dot(plane, up) < 0.0);
    }
    let volume = dot(cross(along[0], along[1]), outward);
    let inverse = select(0.0, 1.0 / volume, abs(volume) > 1e-30);
    skin.gradients = mat2x3f(cross(along[1], outward), cross(outward, along[0])) * inverse;
    skin.rise = cross(along[0], along[1]) * inverse;
    return skin;
}

fn within_face(skin: SurfaceDerivatives) -> bool {
    return all(skin.st == saturate(skin.st)) && (skin.quad || skin.st.x + skin.st.y <= 1.0);
}

// A unit ray's track in the world, and in the mesh's own space, to second order.
fn world_track(skin: SurfaceDerivatives, coat: MaterialBlend, start: BasePoint, ray: vec3f) -> ReliefRay {
    let st = ray * skin.gradients;
    let heading = skin.base_by_st * st;
    let turning = skin.normal_by_st * st;
    let curve = 0.5 * skin.curved * vec2f(dot(heading, turning), dot(ray, turning));
    return ReliefRay(coat, SPACE_WORLD, 1.0, mat3x3f(start.position, heading, -start.normal * curve.x), mat2x3f(start.normal, turning),
        vec3f(start.height, dot(ray, skin.rise), curve.y), mat2x2f(skin.local.uv, skin.uv_by_st * st), 1.0);
}

fn object_track(skin: SurfaceDerivatives, world: ReliefRay, ray: vec3f) -> ReliefRay {
    let st = ray * skin.gradients;
    let heading = skin.local_by_st * st;
    let turning = skin.local_normal_by_st * st;
    var track = world;
    track.space = SPACE_OBJECT;
    track.base = mat3x3f(skin.local.position, heading, skin.local.normal * (-0.5 * skin.curved * dot(heading, turning)));
    track.normal = mat2x3f(skin.local.normal, turning);
    return track;
}

// The gradients of the maps' u and v along the surface.
fn map_gradients(skin: SurfaceDerivatives, m: Material, normal: vec3f) -> mat2x3f {
    return flattened(skin.gradients, normal) * transpose(mat2x2f(m.uv_from_u, m.uv_from_v) * skin.uv_by_st);
}

fn units_per_metre(skin: SurfaceDerivatives, m: Material, normal: vec3f) -> vec3f {
    let gradients = map_gradients(skin, m, normal);
    let of_uv = vec2f(length(gradients[0]), length(gradients[1]));
    let of_object = 1.0 / max(vec3f(length(skin.linear[0]), length(skin.linear[1]), length(skin.linear[2])), vec3f(1e-20));
    return select(select(vec3f(1.0), of_object, skin.space == SPACE_OBJECT), of_uv.xxy, skin.space == SPACE_UV);
}

// A unit ray's track in the space that the heights lie in.
fn skin_track(skin: SurfaceDerivatives, coat: MaterialBlend, start: BasePoint, ray: vec3f) -> ReliefRay {
    let m = materials[coat.materials.x];
    var track = world_track(skin, coat, start, ray);
    if skin.space == SPACE_OBJECT || m.height_source != HEIGHTS_FROM_MAP {
        track = object_track(skin, track, ray);
    } else if skin.space == SPACE_UV {
        let uv = map_uv(m, track.uv[0]);
        let heading = map_offset(m, track.uv[1]);
        track.space = SPACE_UV;
        track.base = mat3x3f(vec3f(uv.x, 0.0, uv.y), vec3f(heading.x, 0.0, heading.y), vec3f(0.0));
        track.normal = mat2x3f(vec3f(0.0, 1.0, 0.0), vec3f(0.0));
    }
    track.scale = chart_scale(units_per_metre(skin, m, start.normal));
    return track;
}

fn skin_chart(skin: SurfaceDerivatives, m: Material, at: Footprint) -> MapChart {
    let across = at.dpdx * skin.gradients;
    let down = at.dpdy * skin.gradients;
    let position = in_space(skin.space, at.position, skin.local.position, map_uv(m, skin.local.uv));
    let world = select(at.world, at.position + skin.anchored_eye.xyz, skin.anchored_eye.w > 0.0);
    let charted = Footprint(position, select(position, world, skin.space == SPACE_WORLD),
        normal_in_space(skin.space, at.normal, skin.local.normal),
        in_space(skin.space, at.dpdx, skin.local_by_st * across, map_offset(m, skin.uv_by_st * across)),
        in_space(skin.space, at.dpdy, skin.local_by_st * down, map_offset(m, skin.uv_by_st * down)));
    return MapChart(skin.space, charted, units_per_metre(skin, m, at.normal));
}

// The world directions of the maps' right and up, in the tangent frame of the mesh's own UVs, whose second axis is against v.
fn map_axes(skin: SurfaceDerivatives, m: Material, normal: vec3f) -> mat2x3f {
    let tangent = unit_or_up(skin.tangent.xyz - normal * dot(skin.tangent.xyz, normal));
    let bitangent = cross(normal, tangent) * skin.tangent.w;
    return mat2x3f(unit_or_up(tangent * m.uv_from_u.x - bitangent * m.uv_from_v.x), unit_or_up(bitangent * m.uv_from_v.y - tangent * m.uv_from_u.y));
}

// Takes what the maps add to the normal from their space to the world. The axes are renormalised, so scale flattens no bump.
fn tilt_in_world(skin: SurfaceDerivatives, m: Material, normal: vec3f, tilt: vec3f) -> vec3f {
    let axes = map_axes(skin, m, normal);
    let of_uv = mat3x3f(axes[0], normal, -axes[1]) * tilt;
    let of_object = mat3x3f(unit_or_up(skin.linear[0]), unit_or_up(skin.linear[1]), unit_or_up(skin.linear[2])) * tilt;
    return select(select(tilt, of_object, skin.space == SPACE_OBJECT), of_uv, skin.space == SPACE_UV);
}

// The slope of a cube map or a function, from central differences over about a pixel.
fn local_slope(skin: SurfaceDerivatives, m: Material, normal: vec3f, pixel: f32) -> vec3f {
    let reach = max(0.5 * pixel, select(0.0, skin.cube_texel, m.height_source == HEIGHTS_FROM_CUBE));
    let gradients = flattened(skin.gradients, normal);
    var slope = vec3f(0.0);
    for (var i = 0u; i < select(4u, 0u, m.height_source == HEIGHTS_FROM_MAP); i++) {
        let gradient = select(gradients[0], gradients[1], i >= 2u);
        let way = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), i >= 2u);
        let stride = max(reach * length(gradient), 1e-20) * select(1.0, -1.0, (i & 1u) == 1u);
        let there = Local(skin.local.position + skin.local_by_st * way * stride, skin.local.normal, skin.local.uv + skin.uv_by_st * way * stride);
        slope += gradient * local_height(m, there) * m.relief / (2.0 * stride);
    }
    return slope;
}
