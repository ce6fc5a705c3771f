// Parallax occlusion mapping (Tatarchuk 2006), of just the relief that the geometry leaves out.
//
// One ray is marched in world space through the blended height, over a base taken as flat nearby.
#import material/relief

// A drawn point, in terms of the base surface under it.
struct Footing {
    base: vec3f,
    normal: vec3f,
    height: f32, // along the normal
}

// The point `travel` metres along a ray from another.
fn footing_along(start: Footing, ray: vec3f, travel: f32) -> Footing {
    let climb = dot(ray, start.normal);
    return Footing(start.base + (ray - start.normal * climb) * travel, start.normal, start.height + climb * travel);
}

// Bounds on the march's length at grazing angles, as the sine of the angle. Displaced geometry has tilted
// to follow the relief, so a ray meets it more steeply than it meets the base.
const GRAZING_FLAT = 0.02;
const GRAZING_DISPLACED = 0.25;
// Steps for each pixel of error that displaced geometry may have.
const STEPS_PER_PIXEL = 3.0;

// Returns how far along the unit ray the true surface lies from the drawn point; 0 if the march finds none.
// `remainder` is how far displaced geometry may be from it, and `pixel` the size of a pixel, in metres.
fn parallax_occlusion(coat: Coat, drawn: Footing, ray: vec3f, remainder: f32, pixel: f32) -> f32 {
    let a = materials[coat.materials.x];
    let b = materials[select(coat.materials.x, coat.materials.y, coat.weights.y > 0.0)];
    let span = coat_span(coat);
    let descent = -dot(ray, drawn.normal);

    var steps = max(a.steps, b.steps);
    var stretch = vec2f(drawn.height - span.y, drawn.height - span.x) / max(descent, GRAZING_FLAT);
    if a.displaced * b.displaced > 0.0 {
        let reach = min(remainder, span.y - span.x + pixel) / max(descent, GRAZING_DISPLACED);
        stretch = select(vec2f(-reach, reach), clamp(stretch, vec2f(-reach), vec2f(reach)), descent > GRAZING_FLAT);
        steps = min(steps, u32(ceil(STEPS_PER_PIXEL * remainder / pixel)));
    }
    if span.y - span.x < 0.5 * pixel || steps == 0u {
        return 0.0;
    }

    let stride = (stretch.y - stretch.x) / f32(steps);
    var gap_before = -1.0;
    for (var i = 0u; i <= steps; i++) {
        let travel = stretch.x + stride * f32(i);
        let here = footing_along(drawn, ray, travel);
        let gap = here.height - relief_at(coat, here.base, here.normal, 0.5 * pixel).height;
        // The ends of a stretch lie on the span, where rounding could put a plateau on the wrong side.
        let touch = 1e-3 * (span.y - span.x);
        if gap <= touch && (gap_before > touch || (i == 0u && gap > -touch)) {
            return travel - stride * select(saturate(-gap / (gap_before - gap)), 0.0, i == 0u);
        }
        gap_before = gap;
    }
    return 0.0;
}

const SHADOW_STEPS = 6u;

// How much of a light reaches a point on the true surface past the relief around it, from 0 to 1,
// and how far to trust that: not at all for relief that is a pixel or two deep.
fn relief_shadow(coat: Coat, hit: Footing, light: vec3f, pixel: f32) -> vec2f {
    let span = coat_span(coat);
    let depth = span.y - span.x;
    let strength = smoothstep(1.5, 8.0, depth / pixel);
    let climb = dot(light, hit.normal);
    if strength == 0.0 || climb <= 0.0 {
        return vec2f(0.0);
    }
    let reach = (span.y - hit.height) / max(climb, GRAZING_DISPLACED);
    var clearance = 1.0; // the least angle between the ray and the relief
    for (var i = 1u; i <= SHADOW_STEPS; i++) {
        let along = f32(i) / f32(SHADOW_STEPS);
        let travel = max(reach, pixel) * along * along * 0.8;
        let here = footing_along(hit, light, travel);
        let gap = here.height - relief_at(coat, here.base, here.normal, max(0.5 * pixel, 0.1 * travel)).height;
        clearance = min(clearance, (gap + 0.02 * depth) / travel);
    }
    return vec2f(smoothstep(-0.12, 0.12, clearance), strength);
}
