// From a rasterised point to its parallax hit: the point of the true surface that the pixel's ray meets.
#import gpuscene/material/alpha
#import gpuscene/material/parallax
#import gpuscene/material/self_shadow
#import gpuscene/surface

// The ray of a pixel, of the picture or of a shadow map, with its differentials (Igehy 1999) at a rasterised point.
struct RayDifferential {
    direction: vec3f, // of unit length, away from the viewer
    pixel_size: f32,  // at the point, in metres
    dpdx: vec3f,      // from the point to the next pixel's ray in x, at the same view depth
    dpdy: vec3f,
    filter_px: f32, // the length of those two, in pixels
    max_error: f32, // how far displaced triangles may be from the true surface there, in metres
    eye: vec3f,     // the origin of all positions, in the world, rounded to single precision
}

struct Hit {
    position: vec3f, // from the eye
    interaction: SurfaceInteraction,
    footprint: Footprint,
    pixel_size: f32, // in metres
}

// Transfers a differential along the ray to a plane. The cosine between the ray and the plane's normal is taken as at least min_cosine.
fn transfer_to_plane(direction: vec3f, differential: vec3f, normal: vec3f, min_cosine: f32) -> vec3f {
    let cosine = -dot(direction, normal);
    let moved = differential + direction * dot(differential, normal) / select(min(cosine, -min_cosine), max(cosine, min_cosine), cosine >= 0.0);
    return moved - normal * dot(moved, normal);
}

// Stones that stand up from the base should not be blurred as if they lay flat on it. So as the relief's depth rises
// over a range of pixels, the footprint's min_cosine rises over another. Both ranges are empirical.
const FOOTPRINT_RELIEF_PX = vec2f(1.0, 6.0);
const FOOTPRINT_MIN_COSINES = vec2f(0.08, 0.35);

// A coarse triangle cuts across a curved base, so its interpolated (s, t) is not quite that of the base point under it. This corrects it.
fn correct_for_chord(si: SurfaceInteraction) -> SurfaceInteraction {
#if MESHES
    if si.on_mesh {
        var at_st = si;
        at_st.base.position -= si.derivatives.chord_offset;
        return advance_interaction(at_st, si.derivatives.chord_offset, 1.0);
    }
#endif
    return si;
}

// The distance along a ray from an interaction to the true surface. The interaction is `to_eye` metres from the eye.
fn march_from(si: SurfaceInteraction, pixel_ray: RayDifferential, max_error: f32, to_eye: f32) -> f32 {
    var ray = relief_ray_from(si, pixel_ray.direction);
#if MESHES
    // A ray that climbs comes from behind the surface, if that side is drawn. It can also climb a little toward the front of displaced relief.
    let draws_back = si.on_mesh && (material_at(si.blend.materials.x).options & (OPTION_CULL_FRONT | OPTION_CULL_NONE | OPTION_CLOCKWISE)) != 0u;
    ray.side = select(1.0, -1.0, draws_back && ray.height.y > select(0.0, MIN_SINE_DISPLACED, is_displaced(si.blend)));
#endif
    return parallax_distance(ray, max_error, pixel_ray.pixel_size, to_eye);
}

#if ALL_PARALLAX_MODES
// A ReliefRay only approximates a curved base. So the exact mode evaluates the base again at its hit, and marches on from there,
// for up to this many rounds in all.
const EXACT_ROUNDS = 3u;
// It stops if the base there is as predicted, within this many pixels and radians.
const EXACT_CONVERGED_PX = 0.1;
const EXACT_CONVERGED_ANGLE = 1e-3;
// The next round searches within a pixel, plus this fraction of the last round's distance.
const EXACT_RESIDUAL = 0.1;

// Returns the data that a vertex at an interaction would have in xyz, and 1 in w if another round can start from it.
fn next_round_data(si: SurfaceInteraction) -> vec4f {
    let exact = parallax_settings(si.blend).parallax_mode == PARALLAX_EXACT;
#if MESHES
    if si.on_mesh {
        return vec4f(si.derivatives.st, si.base.height, f32(exact && is_displaced(si.blend) && is_within_face(si.derivatives)));
    }
#endif
    return vec4f(si.base.normal * si.base.height, f32(exact));
}

fn base_points_agree(a: BasePoint, b: BasePoint, pixel_size: f32) -> bool {
    return abs(a.height - b.height) + distance(a.position, b.position) < EXACT_CONVERGED_PX * pixel_size
        && distance(a.normal, b.normal) < EXACT_CONVERGED_ANGLE;
}
#endif

// The first three arguments are those of find_interaction. Without `with_parallax`, the hit is the rasterised point itself.
fn find_hit(position: vec3f, data: vec3f, root: u32, ray: RayDifferential, with_parallax: bool) -> Hit {
    // A hit stays just in front of the eye. A point behind the eye, which an orthographic view can show, has no such limit.
    let to_eye = select(1e30, 0.999 * dot(position, ray.direction), dot(position, ray.direction) > 0.0);
    var t = 0.0;
#if ALL_PARALLAX_MODES
    var si = SurfaceInteraction();
    var next = vec4f(data, 1.0);
    var max_error = ray.max_error;
    for (var i = 0u; i < EXACT_ROUNDS && next.w > 0.0; i++) {
        let predicted = si;
        si = find_interaction(position + ray.direction * t, next.xyz, root, ray.direction, ray.pixel_size);
        if !(with_parallax && si.has_parallax) {
            break;
        }
        si = correct_for_chord(si);
        if i > 0u && base_points_agree(si.base, predicted.base, ray.pixel_size) {
            break;
        }
        let marched = march_from(si, ray, max_error, to_eye + t);
        si = advance_interaction(si, ray.direction, marched);
        t += marched;
        max_error = min(max_error, ray.pixel_size + EXACT_RESIDUAL * abs(marched));
        next = select(vec4f(0.0), next_round_data(si), abs(marched) > 0.5 * ray.pixel_size);
    }
#else
    var si = find_interaction(position, data, root, ray.direction, ray.pixel_size);
    if with_parallax && si.has_parallax {
        si = correct_for_chord(si);
        t = march_from(si, ray, ray.max_error, to_eye);
        si = advance_interaction(si, ray.direction, t);
    }
#endif

    si.filter_px = ray.filter_px;
    let normal = si.base.normal;
    let heights = relief_range(si.blend);
    let relief_shows = smoothstep(FOOTPRINT_RELIEF_PX.x, FOOTPRINT_RELIEF_PX.y, (heights.y - heights.x) / ray.pixel_size);
    let min_cosine = mix(FOOTPRINT_MIN_COSINES.x, FOOTPRINT_MIN_COSINES.y, relief_shows);
    let footprint = Footprint(si.base.position, si.base.position + ray.eye, normal,
        transfer_to_plane(ray.direction, ray.dpdx, normal, min_cosine), transfer_to_plane(ray.direction, ray.dpdy, normal, min_cosine));
    return Hit(position + ray.direction * t, si, footprint, ray.pixel_size);
}

fn hit_surface(hit: Hit) -> Surface {
    return surface_at(hit.interaction, hit.footprint, hit.pixel_size);
}

// The surface's alpha alone. It costs less than hit_surface, unless the material has a surface function.
fn hit_alpha(hit: Hit) -> f32 {
#if EXTENDED_MATERIALS
    let material = hit.interaction.blend.materials.x;
    var alpha = hit.interaction.vertex_alpha * sample_alpha(material, texture_footprint(hit.interaction, hit.footprint), hit.pixel_size);
#if SURFACE_FUNCTIONS
    if extension_at(material).surface_function > 0u {
        alpha = hit_surface(hit).alpha;
    }
#endif
    return select(1.0, alpha, uses_alpha(material));
#else
    return 1.0;
#endif
}

// Whether a surface is there at a hit. A blended one is where its alpha reaches a threshold. `noise` is for a cut-out that is minified.
fn hit_covers(hit: Hit, blend_threshold: f32, noise: f32) -> bool {
    let material = hit.interaction.blend.materials.x;
    let m = material_at(material);
    let is_cutout = (m.options & OPTION_CUTOUT) != 0u;
#if EXTENDED_MATERIALS
    if is_cutout && extension_in(material, SPACE_UV).surface_function == 0u {
        return cutout_covers(material, texture_footprint(hit.interaction, hit.footprint), hit.pixel_size, hit.interaction.vertex_alpha, noise);
    }
#endif
    return hit_alpha(hit) >= select(blend_threshold, m.alpha_cutoff, is_cutout);
}

// Returns a light's visibility past the relief around a hit, and the confidence in that. Both are from 0 to 1.
fn hit_shadow(hit: Hit, to_light: vec3f) -> vec2f {
    if !hit.interaction.has_parallax || (material_at(hit.interaction.blend.materials.x).options & OPTION_SELF_SHADOW) == 0u {
        return vec2f(0.0);
    }
    return self_shadow(relief_ray_from(hit.interaction, to_light), hit.pixel_size);
}
