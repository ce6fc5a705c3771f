// From a point that was drawn to the true surface there, and what that is made of.
#import gpuscene/material/parallax
#import gpuscene/material/shadow
#import gpuscene/spot

// How a pixel, of the picture or of a shadow map, looks at a drawn point.
struct Sight {
    ray: vec3f,     // of unit length, away from the viewer
    pixel: f32,     // its size there, in metres
    across: vec3f,  // from the point to the next pixel's ray in x, at the same depth
    down: vec3f,    // and in y
    remainder: f32, // how far displaced geometry may be from the true surface, in metres
    eye: vec3f,     // the origin of all positions, in the world, rounded
}

struct Hit {
    position: vec3f,
    spot: Spot,
    footprint: Footprint,
    pixel: f32,
}

// How a ray's point on a plane moves when the ray is moved. The limit on the angle keeps
// stones that stand up from the base from being blurred as if they lay flat on it.
fn slide_on_plane(ray: vec3f, moved: vec3f, normal: vec3f, least_facing: f32) -> vec3f {
    let facing = -dot(ray, normal);
    let slid = moved + ray * dot(moved, normal) / select(min(facing, -least_facing), max(facing, least_facing), facing >= 0.0);
    return slid - normal * dot(slid, normal);
}

// A coarse triangle lies off the curved base that its coordinates name. This moves the spot to under where it was drawn.
fn spot_as_drawn(spot: Spot) -> Spot {
#if MESHES
    if spot.on_mesh {
        var named = spot;
        named.footing.base -= spot.skin.miss;
        return spot_along(named, spot.skin.miss, 1.0);
    }
#endif
    return spot;
}

// How far along a ray the true surface lies from a spot, which is `behind` metres from the eye.
fn march_from(spot: Spot, sight: Sight, remainder: f32, behind: f32) -> f32 {
    var track = spot_track(spot, sight.ray);
#if MESHES
    let has_back = spot.on_mesh && (materials[spot.coat.materials.x].options & (OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u;
    track.side = select(1.0, -1.0, has_back && track.height.y > select(0.0, GRAZING_DISPLACED, coat_is_displaced(spot.coat)));
#endif
    return parallax_travel(track, remainder, sight.pixel, behind);
}

#if MORE_PARALLAX
// A track is only an estimate of a curved base, so the exact mode looks at the base again where it hit, and goes on from there.
const EXACT_ROUNDS = 3u;

// The data that a vertex at a hit would have, and as w whether to look there again.
fn data_of_hit(spot: Spot) -> vec4f {
    let exact = parallax_finish(spot.coat).parallax == PARALLAX_EXACT;
#if MESHES
    if spot.on_mesh {
        return vec4f(spot.skin.st, spot.footing.height, f32(exact && coat_is_displaced(spot.coat) && within_face(spot.skin)));
    }
#endif
    return vec4f(spot.footing.normal * spot.footing.height, f32(exact));
}

fn footings_agree(a: Footing, b: Footing, pixel: f32) -> bool {
    return abs(a.height - b.height) + distance(a.base, b.base) < 0.1 * pixel && distance(a.normal, b.normal) < 1e-3;
}
#endif

// `data` and `root` are the vertices'. Unless it `marches`, the hit is the drawn point.
fn find_hit(drawn: vec3f, data: vec3f, root: u32, sight: Sight, marches: bool) -> Hit {
    // An orthographic view can see behind its eye.
    let behind = select(1e30, 0.999 * dot(drawn, sight.ray), dot(drawn, sight.ray) > 0.0);
    var travel = 0.0;
#if MORE_PARALLAX
    var spot = Spot();
    var next = vec4f(data, 1.0);
    var remainder = sight.remainder;
    for (var i = 0u; i < EXACT_ROUNDS && next.w > 0.0; i++) {
        let expected = spot;
        spot = find_spot(drawn + sight.ray * travel, next.xyz, root, sight.ray, sight.pixel);
        if !(marches && spot.marches) {
            break;
        }
        spot = spot_as_drawn(spot);
        if i > 0u && footings_agree(spot.footing, expected.footing, sight.pixel) {
            break;
        }
        let farther = march_from(spot, sight, remainder, behind + travel);
        spot = spot_along(spot, sight.ray, farther);
        travel += farther;
        remainder = min(remainder, sight.pixel + 0.1 * abs(farther));
        next = select(vec4f(0.0), data_of_hit(spot), abs(farther) > 0.5 * sight.pixel);
    }
#else
    var spot = find_spot(drawn, data, root, sight.ray, sight.pixel);
    if marches && spot.marches {
        spot = spot_as_drawn(spot);
        travel = march_from(spot, sight, sight.remainder, behind);
        spot = spot_along(spot, sight.ray, travel);
    }
#endif

    let normal = spot.footing.normal;
    let span = coat_span(spot.coat);
    let least_facing = mix(0.08, 0.35, smoothstep(1.0, 6.0, (span.y - span.x) / sight.pixel));
    let footprint = Footprint(spot.footing.base, spot.footing.base + sight.eye, normal,
        slide_on_plane(sight.ray, sight.across, normal, least_facing), slide_on_plane(sight.ray, sight.down, normal, least_facing));
    return Hit(drawn + sight.ray * travel, spot, footprint, sight.pixel);
}

fn hit_surface(hit: Hit) -> Surface {
    return surface_at(hit.spot, hit.footprint, hit.pixel);
}

// The surface's alpha alone.
fn hit_alpha(hit: Hit) -> f32 {
#if RICH_MAPS
    let material = hit.spot.coat.materials.x;
    var alpha = hit.spot.opacity * mapped_alpha(material, spot_chart(hit.spot, hit.footprint), hit.pixel);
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
    if !hit.spot.marches || (materials[hit.spot.coat.materials.x].options & OPTION_SELF_SHADOW) == 0u {
        return vec2f(0.0);
    }
    return relief_shadow(spot_track(hit.spot, light), hit.pixel);
}
