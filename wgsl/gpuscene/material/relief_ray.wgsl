// A ray through the relief, in texture space. It is what every parallax mode and the self-shadow march along,
// and generalises the tangent-space ray of parallax mapping to a curved base and to blended projections.
//
// One ray is marched through the blended height, however many projections, taps and materials blend there.
// Marching each of them separately would find a different hit for each.
#import gpuscene/material/relief
#if MESHES
#import gpuscene/material/object_height
#endif

// A point in space, as the point of the base surface under it and a height.
struct BasePoint {
    position: vec3f,
    normal: vec3f,
    height: f32, // metres along the normal
}

// The point that is t * direction away from another, over a flat base.
fn advance_over_plane(start: BasePoint, direction: vec3f, t: f32) -> BasePoint {
    let climb = dot(direction, start.normal);
    return BasePoint(start.position + (direction - start.normal * climb) * t, start.normal, start.height + climb * t);
}

// The fields from `position` to `uv` are polynomials in t, the distance along the ray in metres, with the constant term first.
struct ReliefRay {
    blend: MaterialBlend,
    space: u32,           // a SPACE_ constant
    units_per_metre: f32, // of that space
    position: mat3x3f,    // of the base under the ray, in that space
    normal: mat2x3f,      // of the base, in that space
    height: vec3f,        // of the ray above the base, in metres. The square term comes from the base's curvature
    uv: mat2x2f,          // a mesh's own, for a displacement function
    side: f32,            // -1 if the surface is seen from behind, else 1
}

// A ray with a unit direction over a flat base, in world space.
fn planar_relief_ray(blend: MaterialBlend, start: BasePoint, direction: vec3f) -> ReliefRay {
    let climb = dot(direction, start.normal);
    return ReliefRay(blend, SPACE_WORLD, 1.0, mat3x3f(start.position, direction - start.normal * climb, vec3f(0.0)),
        mat2x3f(start.normal, vec3f(0.0)), vec3f(start.height, climb, 0.0), mat2x2f(), 1.0);
}

fn point_on_ray(ray: ReliefRay, t: f32) -> BasePoint {
#if MESHES
    let powers = vec3f(1.0, t, t * t);
    return BasePoint(ray.position * powers, normalize(ray.normal * powers.xy), dot(ray.height, powers));
#else
    return BasePoint(ray.position[0] + ray.position[1] * t, ray.normal[0], ray.height.x + ray.height.y * t); // the terrain's rays are planar
#endif
}

// The ray's clearance: its height above the true surface in metres, positive on the side that is seen. `filter_width` is in metres.
fn clearance_at(ray: ReliefRay, t: f32, filter_width: f32) -> f32 {
    let here = point_on_ray(ray, t);
    var surface_height = relief_in(ray.blend, ray.space, here.position, here.normal, filter_width * ray.units_per_metre).height;
#if MESHES
#if ALL_PARALLAX_MODES
    let m = material_at(ray.blend.materials.x);
    if m.height_source != HEIGHTS_FROM_MAP && ray.space == SPACE_OBJECT {
        surface_height = (object_height(m, ObjectPoint(here.position, here.normal, ray.uv * vec2f(1.0, t))) - m.midlevel) * m.relief;
    }
#endif
#endif
    return (here.height - surface_height) * ray.side;
}

// Solves descent * t - curvature * t² = drop for t. If the base curves away before the ray drops that far, it returns the t of the lowest point.
fn distance_to_drop(drop: f32, descent: f32, curvature: f32) -> f32 {
    let discriminant = descent * descent - 4.0 * curvature * drop;
    return select(0.5 * descent / curvature, 2.0 * drop / (descent + sqrt(max(discriminant, 0.0))), discriminant >= 0.0);
}

fn parallax_steps(blend: MaterialBlend) -> u32 {
    return max(material_at(blend.materials.x).parallax_steps, material_at(last_material(blend)).parallax_steps);
}

// Floors on the sine of the angle between a ray and the base, which bound a march's length. Both are empirical.
// Displaced triangles are tilted to follow the relief, so a ray meets them more steeply than it meets the base.
const MIN_SINE_FLAT = 0.002;
const MIN_SINE_DISPLACED = 0.25;

// The interval of t in which the ray is within a range of heights. It starts no earlier than the eye, at -to_eye.
// On displaced geometry it is also within max_distance of 0.
fn march_interval(ray: ReliefRay, heights: vec2f, max_distance: f32, to_eye: f32) -> vec2f {
    let descent = -ray.height.y * ray.side;
    let curvature = ray.height.z * ray.side;
    let drops = (ray.height.x - select(heights, heights.yx, ray.side > 0.0)) * ray.side;
    let floored_descent = max(descent, MIN_SINE_FLAT);
    var interval = vec2f(distance_to_drop(drops.x, floored_descent, curvature), distance_to_drop(drops.y, floored_descent, curvature));
    if is_displaced(ray.blend) {
        // Displaced relief stands out beyond the base's silhouette, so a ray can hit it without passing down through the range.
        let passes_through = descent > MIN_SINE_FLAT && descent * descent > 4.0 * max(curvature * drops.x, curvature * drops.y);
        interval = select(vec2f(-max_distance, max_distance), clamp(interval, vec2f(-max_distance), vec2f(max_distance)), passes_through);
    }
    return max(interval, vec2f(-to_eye));
}
