// The instances of meshes, and their materials. internal/gpuscene/mesh/instance_table.go writes the buffer, and describes its layout.
#import gpuscene/cluster/placing
#import gpuscene/roots
#if CLUSTERS
#import render/cut/shading
#endif

@group(3) @binding(1) var<storage, read> mesh_instances: array<vec4f>;

struct Instance {
    first_root: u32, // counted over all instances
    first_face: u32,
    first_word: u32,        // of its mesh in mesh_geometry
    quads: u32,             // a mesh's quads are its first faces, and are two roots each
    linear: mat3x3f,        // from object space to the world, without the translation
    origin: vec3f,          // the translation, from the eye
    normal_matrix: mat3x3f, // the inverse transpose of `linear`, times a positive factor
    max_scale: f32,         // a bound on how much `linear` lengthens any vector
    mesh_diagonal: f32,     // of the mesh's bounding box, in object space
    max_displacement: f32,  // of any of its materials, in metres
    eye: vec3f,             // in object space
    handedness: f32,        // the sign of the determinant: 1, -1 or 0
    first_slot: u32,        // where its material slots are in mesh_instances
    has_uv: bool,
    // The eye, from the origin of its materials' variation; w is 1 if that is not the world's origin.
    variation_eye: vec4f,
    color: vec3f,
    seed: u32,
    // Of a piece of a large mesh: the faces before its first root, and the metres of relief that are faded out with distance.
    ghost_faces: u32,
    fading_relief: f32,
    // Of a cluster's triangle: its face's address, which is otherwise 0, and the first two arguments of sway_offset.
    cluster_face: u32,
    sway: vec3f,
    shadow_bias: f32, // how near a caster is taken for the surface itself, in metres
}

// What find_instance searches by: a component of a row in the list of placed instances.
const BY_ROOT = 0u;
const BY_FACE = 1u;
// Two guesses, and a binary search of the 2^24 numbers that a float holds exactly.
const MAX_INSTANCE_PROBES = 26u;

// Measures a point of the world from the eye. Both are sums of two floats (Dekker 1971), so the result is as precise far from the origin as near it.
fn subtract_eye(high: vec3f, low: vec3f) -> vec3f {
    let eye_high = mesh_instances[INSTANCE_EYE_ROW];
    // w is 0, which the compiler cannot know. Going through integers stops one with fast maths from adding the parts in another order.
    let difference = bitcast<vec3f>(bitcast<vec3u>(high - eye_high.xyz) | vec3u(u32(eye_high.w)));
    return difference + (low - mesh_instances[INSTANCE_EYE_ROW + 1u].xyz);
}

// The instance that a root or a face belongs to.
fn find_instance(number: u32, key: u32) -> Instance {
    let totals = mesh_instances[0]; // of instances, roots and faces; and the first instance's record
    var low = 0u;
    var high = u32(totals.x);
    var entry = vec3u(0u, 0u, u32(totals.w)); // that of `low` in the list: its first root, its first face and its record
    // The first two probes find it if all the instances have the same size, as copies of one mesh do.
    let guess = u32((f32(number) + 0.5) / totals[1u + key] * totals.x);
    for (var i = 0u; i < MAX_INSTANCE_PROBES && high - low > 1u; i++) {
        let middle = select((low + high) / 2u, clamp(guess + i, low + 1u, high - 1u), i < 2u);
        let probe = vec3u(mesh_instances[INSTANCE_LIST_ROW + middle].xyz);
        if select(probe.x, probe.y, key == BY_FACE) <= number {
            low = middle;
            entry = probe;
        } else {
            high = middle;
        }
    }
    var instance = instance_at(entry.z);
    instance.first_root = entry.x;
    instance.first_face = entry.y;
    return instance;
}

// The instance whose record starts at a row.
fn instance_at(at: u32) -> Instance {
    let first = mesh_instances[at];
    let x = mesh_instances[at + 1u];
    let y = mesh_instances[at + 2u];
    let z = mesh_instances[at + 3u];
    let nx = mesh_instances[at + 4u];
    let ny = mesh_instances[at + 5u];
    let nz = mesh_instances[at + 6u];
    let remainder = mesh_instances[at + 7u];
    let variation = mesh_instances[at + 8u];
    let last = mesh_instances[at + 9u];
    let place = bitcast<vec3u>(vec3f(x.w, y.w, z.w));
    let origin = subtract_eye(vec3f(x.w, y.w, z.w), remainder.xyz);
    let normal_matrix = mat3x3f(nx.xyz, ny.xyz, nz.xyz); // times first.w, its transpose is the inverse of `linear`
    return Instance(0u, 0u, u32(first.x), u32(max(first.y, 0.0)), mat3x3f(x.xyz, y.xyz, z.xyz), origin, normal_matrix, nx.w, ny.w, nz.w,
        (origin * normal_matrix) * -first.w, remainder.w, at + INSTANCE_ROWS, first.z > 0.0,
        vec4f(-subtract_eye(variation.xyz, vec3f(0.0)), variation.w), last.rgb, place.x ^ (place.y >> 5u) ^ (place.z >> 10u),
        u32(max(-first.y, 0.0)), last.w, 0u, vec3f(0.0), 0.0);
}

// Roots are numbered from 0 here, without the terrain's.
fn instance_of_root(root: u32) -> Instance {
#if CLUSTERS
    if root >= CLUSTER_ROOT {
        return instance_of_cluster_triangle(root - CLUSTER_ROOT);
    }
#endif
    return find_instance(root, BY_ROOT);
}

// The index of a root's face within the instance's mesh.
fn face_of_root(instance: Instance, root: u32) -> u32 {
    let index = root - instance.first_root;
    let face = select(index - instance.quads, index / 2u, index < 2u * instance.quads) + select(0u, instance.ghost_faces, PIECES);
    return select(face, instance.cluster_face, is_cluster_root(root));
}

// The result is measured from the eye.
fn object_to_world(instance: Instance, position: vec3f) -> vec3f {
#if CLUSTERS
    return instance.linear * position + instance.origin + sway_offset(instance.sway.xy, instance.sway.z, instance.linear * position);
#else
    return instance.linear * position + instance.origin;
#endif
}

// One material of an instance. A mesh's faces name a slot, so that its instances can have different materials.
struct MaterialSlot {
    material: u32,          // its index in the material table
    error_table: u32,       // where its displacement error is tabulated in mesh_instances
    max_displacement: f32,  // in metres
    repeats_per_metre: f32, // on average over the instance
    // The repeats along an edge are the sum of three terms, of which only one is not 0: x for each metre,
    // y for each unit of object space, and z for each such unit at the mesh's mean UV density.
    repeat_rates: vec3f,
    offset_row: u32, // where its object_offset is in mesh_instances, or 0 for none
}

fn material_slot(instance: Instance, slot: u32) -> MaterialSlot {
    let first = mesh_instances[instance.first_slot + SLOT_ROWS * slot];
    let second = mesh_instances[instance.first_slot + SLOT_ROWS * slot + 1u];
    return MaterialSlot(u32(first.x), u32(first.y), first.z, first.w, second.xyz, u32(second.w));
}

// Added to a stored position, this gives the position in the material's object space. It is 0 unless the mesh is far from its origin:
// see internal/gpuscene/mesh/texture_origins.go.
fn object_offset(slot: MaterialSlot) -> vec3f {
    return select(vec3f(0.0), mesh_instances[slot.offset_row].xyz, slot.offset_row != 0u);
}
