// A drawn point in terms of its base surface and materials, on terrain or on a mesh.
#import gpuscene/material/alpha
#import gpuscene/material/surface
#import gpuscene/material/relief_ray
#import gpuscene/roots
#if SURFACES
#import gpuscene/material/user
#endif
#if TERRAIN
#import gpuscene/terrain/ground
#import gpuscene/terrain/layers
#import gpuscene/terrain/overlay
#endif
#if MESHES
#import gpuscene/mesh/derivatives
#endif

struct SurfaceInteraction {
    blend: MaterialBlend,
    base: BasePoint,
    has_parallax: bool, // it has heights that parallax can follow
    on_mesh: bool,
    uv_mapped: bool,  // its maps, at its UVs, are all there is to its look
    mirrored: bool,
    vertex_color: vec3f,   // the vertices' colour
    vertex_alpha: f32,  // and their alpha
    uv: vec2f,
#if MESHES
    derivatives: SurfaceDerivatives,
#endif
#if TERRAIN
    water: WaterSample,
#endif
}

#if TERRAIN
fn terrain_interaction(drawn: vec3f, displacement: vec3f, ray: vec3f, pixel: f32) -> SurfaceInteraction {
    let at = ground_at(drawn.xz - displacement.xz);
    let ground = terrain_ground(at);
    let facing = abs(dot(ray, normal_of_slope(ground.slope)));
    let normal = normal_of_slope(filtered_slope(at, ground.slope, pixel / sqrt(max(facing, 0.1))));

    // On a steep slope the drawn point is far from the ground below it, and near to the ground beside it.
    let height = dot(drawn - ground.position, normal);
    var si = SurfaceInteraction();
    si.base = BasePoint(drawn - normal * height, normal, height);
    si.blend = terrain_blend_filtered(si.base.position, normal, pixel);
    si.has_parallax = true;
    si.vertex_color = vec3f(1.0);
    si.vertex_alpha = 1.0;
    return overlay_interaction(si, drawn, displacement, ground);
}
#endif

#if MESHES
fn mesh_interaction(drawn: vec3f, data: vec3f, root: u32) -> SurfaceInteraction {
    let instance = find_instance(root, 0u);
    let face = face_of_root(instance, root);
    let base = base_at(instance, face, data.xy);
    let slot = material_slot(instance, face_shape(instance, face).slots.x);
    let m = materials[slot.material];

    var si = SurfaceInteraction();
    si.derivatives = skin_at(instance, face, base, slot, drawn, data);
    si.blend = MaterialBlend(vec2u(slot.material), vec2f(1.0, 0.0));
    si.base = BasePoint(drawn - si.derivatives.direction * data.z, unit_or_up(instance.cofactors * base.normal), data.z);
    si.on_mesh = true;
    si.uv_mapped = si.derivatives.space == SPACE_UV && (m.options & OPTION_COMPUTED) == 0u;
    si.has_parallax = m.steps > 0u && m.high > m.low;
    si.mirrored = instance.handedness < 0.0;
    si.vertex_color = base.color.rgb;
    si.vertex_alpha = base.color.a;
    si.uv = base.uv;
    return si;
}
#endif

fn find_interaction(drawn: vec3f, data: vec3f, root: u32, ray: vec3f, pixel: f32) -> SurfaceInteraction {
#if MESHES
    if is_mesh_root(root) {
        return mesh_interaction(drawn, data, root - TERRAIN_ROOTS);
    }
#endif
#if TERRAIN
    return terrain_interaction(drawn, data, ray, pixel);
#else
    return SurfaceInteraction();
#endif
}

fn spot_track(si: SurfaceInteraction, ray: vec3f) -> ReliefRay {
#if MESHES
    if si.on_mesh {
        return skin_track(si.derivatives, si.blend, si.base, ray);
    }
#endif
    return flat_track(si.blend, si.base, ray);
}

// The spot under the point that lies `travel` times a vector farther on.
fn spot_along(si: SurfaceInteraction, ray: vec3f, travel: f32) -> SurfaceInteraction {
    var moved = si;
    moved.base = footing_along(si.base, ray, travel);
#if MESHES
    if si.on_mesh {
        let world = world_track(si.derivatives, si.blend, si.base, ray);
        let own = track_footing(object_track(si.derivatives, world, ray), travel);
        moved.base = track_footing(world, travel);
        moved.uv = world.uv * vec2f(1.0, travel);
        moved.derivatives.local = Local(own.position, own.normal, moved.uv);
        moved.derivatives.st += (ray * si.derivatives.gradients) * travel;
        moved.derivatives.rise += (moved.base.normal - si.base.normal) * si.derivatives.curved;
    }
#endif
    return moved;
}

fn spot_chart(si: SurfaceInteraction, at: Footprint) -> MapChart {
#if MESHES
    if si.on_mesh {
        return skin_chart(si.derivatives, materials[si.blend.materials.x], at);
    }
#endif
    return MapChart(SPACE_WORLD, at, vec3f(1.0));
}

#if SURFACES
// Without UVs, a surface function gets those of the projection from above.
fn surface_point(si: SurfaceInteraction, material: u32, at: Footprint, mapped: Surface) -> SurfacePoint {
    let m = materials[material];
    let size = sqrt(length(at.dpdx) * length(at.dpdy));
    let east = vec3f(1.0, 0.0, 0.0) - at.normal * at.normal.x;
    let tangent = select(vec3f(0.0, 0.0, -at.normal.x), normalize(east), abs(at.normal.x) < 0.999);
    var point = SurfacePoint(at.world, at.world, at.normal, tangent, cross(at.normal, tangent),
        at.world.xz * m.repeats_u, si.base.height, size, size * m.repeats_u, mapped);
#if MESHES
    if si.on_mesh {
        point.local = si.derivatives.local.position;
        if si.derivatives.has_uv {
            let axes = map_axes(si.derivatives, m, at.normal);
            let gradients = map_gradients(si.derivatives, m, at.normal);
            point.tangent = axes[0];
            point.bitangent = axes[1];
            point.uv = map_uv(m, si.uv);
            point.uv_size = sqrt(length(at.dpdx * gradients) * length(at.dpdy * gradients));
        }
    }
#endif
    return point;
}

fn written_surface(si: SurfaceInteraction, shares: vec2f, at: Footprint, mapped: Surface) -> Surface {
    var sum = Surface();
    for (var i = 0u; i < coat_count(si.blend); i++) {
        let material = si.blend.materials[i];
        sum = surface_plus(sum, user_surface(material, surface_point(si, material, at, mapped)), shares[i]);
    }
    sum.normal = normalize(sum.normal);
    return sum;
}
#endif

// The one function that every pass asks what a point is made of.
fn surface_at(si: SurfaceInteraction, at: Footprint, pixel: f32) -> Surface {
    let chart = spot_chart(si, at);
    let relief = relief_in(si.blend, chart.space, chart.at.position, chart.at.normal, 0.5 * pixel * chart_scale(chart.per_metre));
    var s = coat_surface(si.blend, relief, chart);
#if MESHES
    if si.on_mesh {
        let m = materials[si.blend.materials.x];
        let tilted = normalize(at.normal + tilt_in_world(si.derivatives, m, at.normal, s.normal - chart.at.normal));
        s.normal = normalize(tilted - local_slope(si.derivatives, m, at.normal, pixel));
        s.albedo = s.albedo * si.vertex_color;
        s.alpha = s.alpha * si.vertex_alpha;
    }
#endif
#if SURFACES
    s = written_surface(si, relief.shares, at, s);
#endif
    s.alpha = select(1.0, s.alpha, is_see_through(si.blend.materials.x));
#if TERRAIN
    if !si.on_mesh {
        s = overlay_surface(s, si, at);
    }
#endif
    return s;
}
