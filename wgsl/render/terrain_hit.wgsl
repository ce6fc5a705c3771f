// From the point that the geometry pass drew to the point on the terrain's true surface.
#import render/frame
#import terrain/ground
#import terrain/layers
#import material/parallax
#import material/surface

struct Hit {
    position: vec3f,
    coat: Coat,
    footing: Footing,
    footprint: Footprint,
    pixel: f32, // its size at this distance
}

// How a ray's point on a plane moves when the ray's tip moves by `turn`. The limit on the angle keeps
// stones that stand up from the base from being blurred as if they lay flat on it.
fn slide_on_plane(position: vec3f, turn: vec3f, normal: vec3f, least_facing: f32) -> vec3f {
    let ray = normalize(position);
    let moved = turn * dot(position, frame.forward);
    let slid = moved + ray * dot(moved, normal) / max(-dot(ray, normal), least_facing);
    return slid - normal * dot(slid, normal);
}

fn terrain_hit(drawn: vec3f, displacement: vec3f, remainder_px: f32) -> Hit {
    let ray = normalize(drawn);
    let pixel = length(drawn) * frame.pixel_angle;
    let at = ground_at(drawn.xz - displacement.xz);
    let ground = terrain_ground(at);
    let facing = abs(dot(ray, normal_of(ground.slope)));
    let normal = normal_of(filtered_slope(at, ground.slope, pixel / sqrt(max(facing, 0.1))));

    // On a steep slope the drawn point is far from the ground below it, and near to the ground beside it.
    let height = dot(drawn - ground.position, normal);
    var footing = Footing(drawn - normal * height, normal, height);
    let coat = terrain_coat(footing.base, normal);
    let travel = parallax_occlusion(coat, footing, ray, remainder_px * pixel, pixel);
    footing = footing_along(footing, ray, travel);

    let span = coat_span(coat);
    let least_facing = mix(0.08, 0.35, smoothstep(1.0, 6.0, (span.y - span.x) / pixel));
    let footprint = Footprint(footing.base, footing.base + terrain.eye, normal,
        slide_on_plane(drawn, frame.right * (2.0 / frame.size.x), normal, least_facing),
        slide_on_plane(drawn, frame.up * (-2.0 / frame.size.y), normal, least_facing));
    return Hit(drawn + ray * travel, coat, footing, footprint, pixel);
}
