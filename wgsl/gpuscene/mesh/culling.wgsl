// The bounds of a mesh's patches, and which of them and of their sides can be seen.
#import gpuscene/material/table
#import gpuscene/mesh/geometry
#import tess/view

// A patch's corners lie on the face without smoothing. The base surface is taken to be within these multiples of the face's sag
// from the patch, on a triangle and on a quad. The sag is only an estimate, so they have room to spare.
const SAG_MARGINS = vec2f(1.5, 2.5);

fn mesh_bounds(instance: Instance, face: u32, p: Patch) -> Bounds {
    let sag = face_error_terms(instance, face).sag * select(SAG_MARGINS.x, SAG_MARGINS.y, face < instance.quads);
    return Bounds(object_to_world(instance, p.a.position), object_to_world(instance, p.b.position), object_to_world(instance, p.c.position),
        vec3f(instance.max_displacement + sag));
}

// Whether the side that is drawn is the one from which the corners run clockwise, in object space.
fn draws_clockwise(options: u32) -> bool {
    return ((options & OPTION_CLOCKWISE) != 0u) != ((options & OPTION_CULL_FRONT) != 0u);
}

// The FACING_ constant of a face with a material's options.
fn facing_of(options: u32, mirrored: bool) -> u32 {
    return select(select(FACING_FRONT, FACING_BACK, draws_clockwise(options) != mirrored), FACING_BOTH, (options & OPTION_CULL_NONE) != 0u);
}

// Blended surfaces are MARKED, so that depth peeling can draw them alone.
fn mesh_facing(root: u32) -> u32 {
    let instance = instance_of_root(root);
    let options = face_options(instance, face_of_root(instance, root));
    return facing_of(options, instance.handedness < 0.0) | select(0u, MARKED, (options & OPTION_BLEND) != 0u);
}

// The cone is widened by this angle in radians, since the rasteriser's rounding can flip a triangle that is nearly edge on.
const CONE_MARGIN = 0.05;
// The eye must also be this multiple of the face's sag behind it.
const CONE_SAG_MARGIN = 5.0;

// Back-patch culling with a cone of normals (Shirman and Abi-Ezzi 1993): whether every normal of the face points away from the eye.
// Displacement can make walls of any steepness, so a displaced instance is never culled in this way.
fn is_back_facing(instance: Instance, face: u32, p: Patch) -> bool {
    let options = face_options(instance, face);
    if !tess_option(CULL_CONES) || instance.max_displacement > 0.0 || instance.handedness == 0.0 || (options & OPTION_CULL_NONE) != 0u {
        return false;
    }
    let interior = face_word(instance, face, FACE_INTERIOR);
    let axis = unpack_direction(interior.z) * select(1.0, -1.0, draws_clockwise(options));
    let rays = mat3x3f(p.a.position - instance.eye, p.b.position - instance.eye, p.c.position - instance.eye);
    let spread = bitcast<f32>(interior.w) + CONE_MARGIN;
    let offset = CONE_SAG_MARGIN * face_error_terms(instance, face).sag / instance.max_scale;
    return all(axis * rays > spread * vec3f(length(rays[0]), length(rays[1]), length(rays[2])) + offset);
}

fn mesh_shows(p: Patch) -> bool {
    let instance = instance_of_root(p.root);
    let face = face_of_root(instance, p.root);
    return in_frustum(mesh_bounds(instance, face, p)) && !is_back_facing(instance, face, p);
}
