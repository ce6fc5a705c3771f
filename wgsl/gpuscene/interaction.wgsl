// A point of the terrain or of a mesh, in terms of the base surface under it and the materials there.
// The base surface is the one before displacement.
#import gpuscene/material/footprint
#import gpuscene/material/relief_ray
#import gpuscene/roots
#if TERRAIN
#import gpuscene/terrain/ground
#import gpuscene/terrain/layers
#import gpuscene/terrain/overlay
#endif
#if MESHES
#import gpuscene/mesh/derivatives
#import gpuscene/mesh/relief_ray
#import gpuscene/mesh/tangent_frame
#endif

struct SurfaceInteraction {
    blend: MaterialBlend,
    base: BasePoint,    // in the world, from the eye
    has_parallax: bool, // there may be relief to march through
    on_mesh: bool,
    uv_mapped: bool, // the maps at the mesh's UVs describe the surface fully, so an export can use them as they are
    mirrored: bool,  // by the instance's transform
    vertex_color: vec3f,
    vertex_alpha: f32,
    shadow_bias: f32, // as in Instance
    uv: vec2f,      // the mesh's own, before the material's transform
    filter_px: f32, // the width of the footprint that it will be evaluated over, in pixels
#if MESHES
    derivatives: SurfaceDerivatives,
#endif
#if TERRAIN
    water: WaterSample,
#endif
}

#if TERRAIN
// At a grazing angle the filter of the terrain's normal widens, until the cosine falls to this.
const TERRAIN_FILTER_MIN_COSINE = 0.1;

fn terrain_interaction(position: vec3f, displacement: vec3f, direction: vec3f, pixel_size: f32) -> SurfaceInteraction {
    let at = ground_at(position.xz - displacement.xz);
    let ground = terrain_ground(at);
    let cosine = abs(dot(direction, normal_of_slope(ground.slope)));
    let normal = normal_of_slope(filtered_slope(at, ground.slope, pixel_size / sqrt(max(cosine, TERRAIN_FILTER_MIN_COSINE))));

    // The height is measured along the normal. On a steep slope, the vertical distance to the ground would be far greater.
    let height = dot(position - ground.position, normal);
    var si = SurfaceInteraction();
    si.base = BasePoint(position - normal * height, normal, height);
    si.blend = terrain_blend_filtered(si.base.position, normal, pixel_size);
    si.has_parallax = true;
    si.filter_px = 1.0;
    si.vertex_color = vec3f(1.0);
    si.vertex_alpha = 1.0;
    return overlay_interaction(si, position, displacement, ground);
}
#endif

#if MESHES
fn mesh_interaction(position: vec3f, data: vec3f, root: u32) -> SurfaceInteraction {
    let instance = instance_of_root(root);
    let face = face_of_root(instance, root);
    let base = base_surface_at(instance, face, data.xy);
    let slot = face_material(instance, face);
    let m = material_at(slot.material);

    var si = SurfaceInteraction();
    si.derivatives = surface_derivatives(instance, face, base, slot, position, data);
    si.blend = single_material(slot.material);
    si.base = BasePoint(position - si.derivatives.direction * data.z, normalize_or_up(instance.normal_matrix * base.normal), data.z);
    si.on_mesh = true;
    si.uv_mapped = si.derivatives.space == SPACE_UV && (m.options & OPTION_PROCEDURAL) == 0u;
    si.has_parallax = m.parallax_steps > 0u && m.max_height > m.min_height;
    si.mirrored = instance.handedness < 0.0;
    si.vertex_color = base.color.rgb * instance.color;
    si.vertex_alpha = base.color.a;
    si.shadow_bias = instance.shadow_bias;
    si.uv = base.uv;
    return si;
}
#endif

// `position`, `data` and `root` are a tessellated Vertex's, or are interpolated over a triangle. On the terrain the data is
// the displacement vector. On a mesh it is the face's (s, t) and the displacement's height.
// The view's direction and the pixel's size in metres set the width of the terrain's filters.
fn find_interaction(position: vec3f, data: vec3f, root: u32, direction: vec3f, pixel_size: f32) -> SurfaceInteraction {
#if MESHES
    if is_mesh_root(root) {
        return mesh_interaction(position, data, root - TERRAIN_ROOTS);
    }
#endif
#if TERRAIN
    return terrain_interaction(position, data, direction, pixel_size);
#else
    return SurfaceInteraction();
#endif
}

// The ray that leaves an interaction in a unit direction.
fn relief_ray_from(si: SurfaceInteraction, direction: vec3f) -> ReliefRay {
#if MESHES
    if si.on_mesh {
        return mesh_relief_ray(si.derivatives, si.blend, si.base, direction);
    }
#endif
    return planar_relief_ray(si.blend, si.base, direction);
}

// The interaction for the point that is t * direction farther on. It extrapolates the base, and keeps the materials.
fn advance_interaction(si: SurfaceInteraction, direction: vec3f, t: f32) -> SurfaceInteraction {
    var moved = si;
    moved.base = advance_over_plane(si.base, direction, t);
#if MESHES
    if si.on_mesh {
        let ray = world_relief_ray(si.derivatives, si.blend, si.base, direction);
        let in_object = point_on_ray(object_relief_ray(si.derivatives, ray, direction), t);
        moved.base = point_on_ray(ray, t);
        moved.uv = ray.uv * vec2f(1.0, t);
        moved.derivatives.object = ObjectPoint(in_object.position, in_object.normal, moved.uv);
        moved.derivatives.st += (direction * si.derivatives.st_gradients) * t;
        moved.derivatives.height_gradient += (moved.base.normal - si.base.normal) * si.derivatives.curved;
    }
#endif
    return moved;
}

// Takes a footprint from the world to the texture space of an interaction's material.
fn texture_footprint(si: SurfaceInteraction, at: Footprint) -> TextureFootprint {
#if MESHES
    if si.on_mesh {
        return mesh_texture_footprint(si.derivatives, material_at(si.blend.materials.x), at);
    }
#endif
    return TextureFootprint(SPACE_WORLD, at, vec3f(1.0));
}
