// From a point that was drawn to the true surface there, and what that is made of.
#import material/parallax
#import material/surface
#import scene/spot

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

// `data` and `root` are the vertices'. Unless it `marches`, the hit is the drawn point.
fn find_hit(drawn: vec3f, data: vec3f, root: u32, sight: Sight, marches: bool) -> Hit {
    var spot = find_spot(drawn, data, root, sight.ray, sight.pixel);
    var travel = 0.0;
    if marches && spot.marches {
        travel = parallax_occlusion(spot.coat, spot.footing, sight.ray, sight.remainder, sight.pixel);
        spot.footing = footing_along(spot.footing, sight.ray, travel);
    }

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
    return 1.0;
}

// How much of a light gets past the relief around a hit, and how far to trust that, both from 0 to 1.
fn hit_shadow(hit: Hit, light: vec3f) -> vec2f {
    if !hit.spot.marches {
        return vec2f(0.0);
    }
    return relief_shadow(hit.spot.coat, hit.spot.footing, light, hit.pixel);
}
