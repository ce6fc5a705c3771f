// A ray over the base surface, as the heights see it. Every parallax mode, and the relief's shadow, follows one.
//
// It is a single ray however many projections, taps and materials blend under it, since separate marches find separate hits.
#import gpuscene/material/relief
#if MESHES
#import gpuscene/material/uv
#endif

// A drawn point, in terms of the base surface under it.
struct BasePoint {
    position: vec3f,
    normal: vec3f,
    height: f32, // along the normal
}

// The point `travel` metres along a ray from another, over a base that is taken as flat.
fn footing_along(start: BasePoint, ray: vec3f, travel: f32) -> BasePoint {
    let climb = dot(ray, start.normal);
    return BasePoint(start.position + (ray - start.normal * climb) * travel, start.normal, start.height + climb * travel);
}

// Each quantity is a polynomial in the metres travelled, with its constant term first.
struct ReliefRay {
    blend: MaterialBlend,
    space: u32,
    scale: f32,      // units of that space to a metre
    base: mat3x3f,   // in that space
    normal: mat2x3f, // likewise
    height: vec3f,   // in metres. Its square term is the curve of the base
    uv: mat2x2f,     // a mesh's own, for a displacement function
    side: f32,       // -1 if the surface is seen from beneath, else 1
}

fn flat_track(coat: MaterialBlend, start: BasePoint, ray: vec3f) -> ReliefRay {
    let climb = dot(ray, start.normal);
    return ReliefRay(coat, SPACE_WORLD, 1.0, mat3x3f(start.position, ray - start.normal * climb, vec3f(0.0)),
        mat2x3f(start.normal, vec3f(0.0)), vec3f(start.height, climb, 0.0), mat2x2f(), 1.0);
}

fn track_footing(track: ReliefRay, travel: f32) -> BasePoint {
#if MESHES
    let powers = vec3f(1.0, travel, travel * travel);
    return BasePoint(track.base * powers, normalize(track.normal * powers.xy), dot(track.height, powers));
#else
    return BasePoint(track.base[0] + track.base[1] * travel, track.normal[0], track.height.x + track.height.y * travel);
#endif
}

// How far the ray is from the true surface along the normal, positive on the side that is seen. `blur` is in metres.
fn track_gap(track: ReliefRay, travel: f32, blur: f32) -> f32 {
    let here = track_footing(track, travel);
    var surface = relief_in(track.blend, track.space, here.position, here.normal, blur * track.scale).height;
#if MESHES
#if MORE_PARALLAX
    let m = materials[track.blend.materials.x];
    if m.height_source != HEIGHTS_FROM_MAP && track.space == SPACE_OBJECT {
        surface = (local_height(m, Local(here.position, here.normal, track.uv * vec2f(1.0, travel))) - m.midlevel) * m.relief;
    }
#endif
#endif
    return (here.height - surface) * track.side;
}

// How far a ray goes to sink by `fall`, or else to come as low as it ever does over a base that curves away.
fn travel_to_fall(fall: f32, descent: f32, bend: f32) -> f32 {
    let discriminant = descent * descent - 4.0 * bend * fall;
    return select(0.5 * descent / bend, 2.0 * fall / (descent + sqrt(max(discriminant, 0.0))), discriminant >= 0.0);
}

fn coat_is_displaced(coat: MaterialBlend) -> bool {
    return materials[coat.materials.x].displaced * materials[coat_other(coat)].displaced > 0.0;
}

fn coat_steps(coat: MaterialBlend) -> u32 {
    return max(materials[coat.materials.x].steps, materials[coat_other(coat)].steps);
}

// Bounds on a march's length at grazing angles, as the sine of the angle. Displaced geometry has tilted
// to follow the relief, so a ray meets it more steeply than it meets the base.
const GRAZING_FLAT = 0.002;
const GRAZING_DISPLACED = 0.25;

// Where the ray enters and leaves a span of heights, within `reach` of its start and no more than `behind` before it.
fn track_stretch(track: ReliefRay, span: vec2f, reach: f32, behind: f32) -> vec2f {
    let descent = -track.height.y * track.side;
    let bend = track.height.z * track.side;
    let falls = (track.height.x - select(span, span.yx, track.side > 0.0)) * track.side;
    let least = max(descent, GRAZING_FLAT);
    var stretch = vec2f(travel_to_fall(falls.x, least, bend), travel_to_fall(falls.y, least, bend));
    if coat_is_displaced(track.blend) {
        // Such relief stands out beyond the base's horizon, so a ray can meet it while it climbs.
        let falling = descent > GRAZING_FLAT && descent * descent > 4.0 * max(bend * falls.x, bend * falls.y);
        stretch = select(vec2f(-reach, reach), clamp(stretch, vec2f(-reach), vec2f(reach)), falling);
    }
    return max(stretch, vec2f(-behind));
}
