// From a point that was drawn to the true surface there, and what that is made of.
#import gpuscene/material/parallax
#import gpuscene/material/shadow
#import gpuscene/interaction

// How a pixel, of the picture or of a shadow map, looks at a drawn point.
struct RayDifferential {
    ray: vec3f,     // of unit length, away from the viewer
    pixel: f32,     // its size there, in metres
    dpdx: vec3f,  // from the point to the next pixel's ray in x, at the same depth
    dpdy: vec3f,    // and in y
    remainder: f32, // how far displaced geometry may be from the true surface, in metres
    eye: vec3f,     // the origin of all positions, in the world, rounded
}

struct Hit {
    position: vec3f,
    interaction: SurfaceInteraction,
    footprint: Footprint,
    pixel_size: f32,
}

// How a ray's point on a plane moves when the ray is moved. The limit on the angle keeps
// stones that stand up from the base from being blurred as if they lay flat on it.
fn slide_on_plane(ray: vec3f, moved: vec3f, normal: vec3f, least_facing: f32) -> vec3f {
    let facing = -dot(ray, normal);
    let slid = moved + ray * dot(moved, normal) / select(min(facing, -least_facing), max(facing, least_facing), facing >= 0.0);
    return slid - normal * dot(slid, normal);
}

// A coarse triangle lies off the curved base that its coordinates name. This moves the spot to under where it was drawn.
fn spot_as_drawn(si: SurfaceInteraction) -> SurfaceInteraction {
#if MESHES
    if si.on_mesh {
        var named = si;
        named.base.position -= si.derivatives.miss;
        return spot_along(named, si.derivatives.miss, 1.0);
    }
#endif
    return si;
}

// How far along a ray the true surface lies from a spot, which is `behind` metres from the eye.
fn march_from(si: SurfaceInteraction, sight: RayDifferential, remainder: f32, behind: f32) -> f32 {
    var track = spot_track(si, sight.ray);
#if MESHES
    let has_back = si.on_mesh && (materials[si.blend.materials.x].options & (OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u;
    track.side = select(1.0, -1.0, has_back && track.height.y > select(0.0, GRAZING_DISPLACED, coat_is_displaced(si.blend)));
#endif
    return parallax_travel(track, remainder, sight.pixel, behind);
}

#if MORE_PARALLAX
// A track is only an estimate of a curved base, so the exact mode looks at the base again where it hit, and goes on from there.
const EXACT_ROUNDS = 3u;

// The data that a vertex at a hit would have, and as w whether to look there again.
fn data_of_hit(si: SurfaceInteraction) -> vec4f {
    let exact = parallax_finish(si.blend).parallax == PARALLAX_EXACT;
#if MESHES
    if si.on_mesh {
        return vec4f(si.derivatives.st, si.base.height, f32(exact && coat_is_displaced(si.blend) && within_face(si.derivatives)));
    }
#endif
    return vec4f(si.base.normal * si.base.height, f32(exact));
}

fn footings_agree(a: BasePoint, b: BasePoint, pixel: f32) -> bool {
    return abs(a.height - b.height) + distance(a.position, b.position) < 0.1 * pixel && distance(a.normal, b.normal) < 1e-3;
}
#endif

// `data` and `root` are the vertices'. Unless it `marches`, the hit is the drawn point.
fn find_hit(drawn: vec3f, data: vec3f, root: u32, sight: RayDifferential, marches: bool) -> Hit {
    // An orthographic view can see behind its eye.
    let behind = select(1e30, 0.999 * dot(drawn, sight.ray), dot(drawn, sight.ray) > 0.0);
    var travel = 0.0;
#if MORE_PARALLAX
    var si = SurfaceInteraction();
    var next = vec4f(data, 1.0);
    var remainder = sight.remainder;
    for (var i = 0u; i < EXACT_ROUNDS && next.w > 0.0; i++) {
        let expected = si;
        si = find_interaction(drawn + sight.ray * travel, next.xyz, root, sight.ray, sight.pixel);
        if !(marches && si.has_parallax) {
            break;
        }
        si = spot_as_drawn(si);
        if i > 0u && footings_agree(si.base, expected.base, sight.pixel) {
            break;
        }
        let farther = march_from(si, sight, remainder, behind + travel);
        si = spot_along(si, sight.ray, farther);
        travel += farther;
        remainder = min(remainder, sight.pixel + 0.1 * abs(farther));
        next = select(vec4f(0.0), data_of_hit(si), abs(farther) > 0.5 * sight.pixel);
    }
#else
    var si = find_interaction(drawn, data, root, sight.ray, sight.pixel);
    if marches && si.has_parallax {
        si = spot_as_drawn(si);
        travel = march_from(si, sight, sight.remainder, behind);
        si = spot_along(si, sight.ray, travel);
    }
#endif

    let normal = si.base.normal;
    let span = relief_range(si.blend);
    let least_facing = mix(0.08, 0.35, smoothstep(1.0, 6.0, (span.y - span.x) / sight.pixel));
    let footprint = Footprint(si.base.position, si.base.position + sight.eye, normal,
        slide_on_plane(sight.ray, sight.dpdx, normal, least_facing), slide_on_plane(sight.ray, sight.dpdy, normal, least_facing));
    return Hit(drawn + sight.ray * travel, si, footprint, sight.pixel);
}

fn hit_surface(hit: Hit) -> Surface {
    return surface_at(hit.interaction, hit.footprint, hit.pixel_size);
}

// The surface's alpha alone.
fn hit_alpha(hit: Hit) -> f32 {
#if RICH_MAPS
    let material = hit.interaction.blend.materials.x;
    var alpha = hit.interaction.vertex_alpha * mapped_alpha(material, spot_chart(hit.interaction, hit.footprint), hit.pixel_size);
#if SURFACES
    for (var i = 0u; i < min(finishes[material].surface, 1u); i++) {
        alpha = hit_surface(hit).alpha;
    }
#endif
    return select(1.0, alpha, is_see_through(material));
#else
    return 1.0;
#endif
}

// How much of a light gets past the relief around a hit, and how far to trust that, both from 0 to 1.
fn hit_shadow(hit: Hit, light: vec3f) -> vec2f {
    if !hit.interaction.has_parallax || (materials[hit.interaction.blend.materials.x].options & OPTION_SELF_SHADOW) == 0u {
        return vec2f(0.0);
    }
    return relief_shadow(spot_track(hit.interaction, light), hit.pixel_size);
}
