// From a point that the geometry pass drew to the true surface there, and what that is made of.
#import render/frame
#import material/parallax
#import material/surface
#import scene/spot

struct Hit {
    position: vec3f,
    spot: Spot,
    footprint: Footprint,
    pixel: f32, // its size at this distance
}

// How a ray's point on a plane moves when the ray's tip moves by `turn`. The limit on the angle keeps
// stones that stand up from the base from being blurred as if they lay flat on it.
fn slide_on_plane(position: vec3f, turn: vec3f, normal: vec3f, least_facing: f32) -> vec3f {
    let ray = normalize(position);
    let moved = turn * dot(position, frame.forward);
    let facing = -dot(ray, normal);
    let slid = moved + ray * dot(moved, normal) / select(min(facing, -least_facing), max(facing, least_facing), facing >= 0.0);
    return slid - normal * dot(slid, normal);
}

// `point` is the vertices' data and root.
fn find_hit(drawn: vec3f, point: vec4f, remainder_px: f32) -> Hit {
    let ray = normalize(drawn);
    let pixel = length(drawn) * frame.pixel_angle;
    var spot = find_spot(drawn, point.xyz, u32(point.w), ray, pixel);
    var travel = 0.0;
    if spot.marches {
        travel = parallax_occlusion(spot.coat, spot.footing, ray, remainder_px * pixel, pixel);
        spot.footing = footing_along(spot.footing, ray, travel);
    }

    let normal = spot.footing.normal;
    let span = coat_span(spot.coat);
    let least_facing = mix(0.08, 0.35, smoothstep(1.0, 6.0, (span.y - span.x) / pixel));
    let footprint = Footprint(spot.footing.base, spot.footing.base + frame.eye, normal,
        slide_on_plane(drawn, frame.right * (2.0 / frame.size.x), normal, least_facing),
        slide_on_plane(drawn, frame.up * (-2.0 / frame.size.y), normal, least_facing));
    return Hit(drawn + ray * travel, spot, footprint, pixel);
}
