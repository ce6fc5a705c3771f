// A drawn point in terms of its base surface and materials, on terrain or on a mesh.
#import gpuscene/material/alpha
#import gpuscene/material/surface
#import gpuscene/material/track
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
#import gpuscene/mesh/skin
#endif

struct Spot {
    coat: Coat,
    footing: Footing,
    marches: bool, // it has heights that parallax can follow
    on_mesh: bool,
    mapped: bool,  // its maps, at its UVs, are all there is to its look
    mirrored: bool,
    tint: vec3f,   // the vertices' colour
    opacity: f32,  // and their alpha
    uv: vec2f,
#if MESHES
    skin: Skin,
#endif
#if TERRAIN
    site: Site,
#endif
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
    spot.coat = terrain_coat_seen(spot.footing.base, normal, pixel);
    spot.marches = true;
    spot.tint = vec3f(1.0);
    spot.opacity = 1.0;
    return overlay_spot(spot, drawn, displacement, ground);
}
#endif

#if MESHES
fn mesh_spot(drawn: vec3f, data: vec3f, root: u32) -> Spot {
    let instance = find_instance(root, 0u);
    let face = face_of_root(instance, root);
    let base = base_at(instance, face, data.xy);
    let slot = material_slot(instance, face_shape(instance, face).slots.x);
    let m = materials[slot.material];

    var spot = Spot();
    spot.skin = skin_at(instance, face, base, slot, drawn, data);
    spot.coat = Coat(vec2u(slot.material), vec2f(1.0, 0.0));
    spot.footing = Footing(drawn - spot.skin.direction * data.z, unit_or_up(instance.cofactors * base.normal), data.z);
    spot.on_mesh = true;
    spot.mapped = spot.skin.space == SPACE_UV && (m.options & OPTION_COMPUTED) == 0u;
    spot.marches = m.steps > 0u && m.high > m.low;
    spot.mirrored = instance.handedness < 0.0;
    spot.tint = base.color.rgb;
    spot.opacity = base.color.a;
    spot.uv = base.uv;
    return spot;
}
#endif

fn find_spot(drawn: vec3f, data: vec3f, root: u32, ray: vec3f, pixel: f32) -> Spot {
#if MESHES
    if is_mesh_root(root) {
        return mesh_spot(drawn, data, root - TERRAIN_ROOTS);
    }
#endif
#if TERRAIN
    return terrain_spot(drawn, data, ray, pixel);
#else
    return Spot();
#endif
}

fn spot_track(spot: Spot, ray: vec3f) -> ReliefTrack {
#if MESHES
    if spot.on_mesh {
        return skin_track(spot.skin, spot.coat, spot.footing, ray);
    }
#endif
    return flat_track(spot.coat, spot.footing, ray);
}

// The spot under the point that lies `travel` times a vector farther on.
fn spot_along(spot: Spot, ray: vec3f, travel: f32) -> Spot {
    var moved = spot;
    moved.footing = footing_along(spot.footing, ray, travel);
#if MESHES
    if spot.on_mesh {
        let world = world_track(spot.skin, spot.coat, spot.footing, ray);
        let own = track_footing(object_track(spot.skin, world, ray), travel);
        moved.footing = track_footing(world, travel);
        moved.uv = world.uv * vec2f(1.0, travel);
        moved.skin.local = Local(own.base, own.normal, moved.uv);
        moved.skin.st += (ray * spot.skin.gradients) * travel;
        moved.skin.rise += (moved.footing.normal - spot.footing.normal) * spot.skin.curved;
    }
#endif
    return moved;
}

fn spot_chart(spot: Spot, at: Footprint) -> MapChart {
#if MESHES
    if spot.on_mesh {
        return skin_chart(spot.skin, materials[spot.coat.materials.x], at);
    }
#endif
    return MapChart(SPACE_WORLD, at, vec3f(1.0));
}

#if SURFACES
// Without UVs, a surface function gets those of the projection from above.
fn surface_point(spot: Spot, material: u32, at: Footprint, mapped: Surface) -> SurfacePoint {
    let m = materials[material];
    let size = sqrt(length(at.across) * length(at.down));
    let east = vec3f(1.0, 0.0, 0.0) - at.normal * at.normal.x;
    let tangent = select(vec3f(0.0, 0.0, -at.normal.x), normalize(east), abs(at.normal.x) < 0.999);
    var point = SurfacePoint(at.world, at.world, at.normal, tangent, cross(at.normal, tangent),
        at.world.xz * m.repeats_u, spot.footing.height, size, size * m.repeats_u, mapped);
#if MESHES
    if spot.on_mesh {
        point.local = spot.skin.local.position;
        if spot.skin.has_uv {
            let axes = map_axes(spot.skin, m, at.normal);
            let gradients = map_gradients(spot.skin, m, at.normal);
            point.tangent = axes[0];
            point.bitangent = axes[1];
            point.uv = map_uv(m, spot.uv);
            point.uv_size = sqrt(length(at.across * gradients) * length(at.down * gradients));
        }
    }
#endif
    return point;
}

fn written_surface(spot: Spot, shares: vec2f, at: Footprint, mapped: Surface) -> Surface {
    var sum = Surface();
    for (var i = 0u; i < coat_count(spot.coat); i++) {
        let material = spot.coat.materials[i];
        sum = surface_plus(sum, user_surface(material, surface_point(spot, material, at, mapped)), shares[i]);
    }
    sum.normal = normalize(sum.normal);
    return sum;
}
#endif

// The one function that every pass asks what a point is made of.
fn surface_at(spot: Spot, at: Footprint, pixel: f32) -> Surface {
    let chart = spot_chart(spot, at);
    let relief = relief_in(spot.coat, chart.space, chart.at.position, chart.at.normal, 0.5 * pixel * chart_scale(chart.per_metre));
    var s = coat_surface(spot.coat, relief, chart);
#if MESHES
    if spot.on_mesh {
        let m = materials[spot.coat.materials.x];
        let tilted = normalize(at.normal + tilt_in_world(spot.skin, m, at.normal, s.normal - chart.at.normal));
        s.normal = normalize(tilted - local_slope(spot.skin, m, at.normal, pixel));
        s.albedo = s.albedo * spot.tint;
        s.alpha = s.alpha * spot.opacity;
    }
#endif
#if SURFACES
    s = written_surface(spot, relief.shares, at, s);
#endif
    s.alpha = select(1.0, s.alpha, is_see_through(spot.coat.materials.x));
#if TERRAIN
    if !spot.on_mesh {
        s = overlay_surface(s, spot, at);
    }
#endif
    return s;
}
