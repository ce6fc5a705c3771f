// The instances of meshes, and their materials. internal/gpuscene/mesh/instances.go writes the buffer, and describes its layout.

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
}

// What find_instance searches by: a component of an instance's first row.
const BY_ROOT = 0u;
const BY_FACE = 1u;
// Two guesses, and a binary search of the 2^24 numbers that a float holds exactly.
const MAX_INSTANCE_PROBES = 26u;

// The instance that a root or a face belongs to.
fn find_instance(number: u32, key: u32) -> Instance {
    let totals = mesh_instances[0]; // of instances, roots and faces
    var low = 0u;
    var high = u32(totals.x);
    // The first two probes find it if all the instances have the same size, as copies of one mesh do.
    let guess = u32((f32(number) + 0.5) / totals[1u + key] * totals.x);
    for (var i = 0u; i < MAX_INSTANCE_PROBES && high - low > 1u; i++) {
        let middle = select((low + high) / 2u, clamp(guess + i, low + 1u, high - 1u), i < 2u);
        if u32(mesh_instances[1u + middle * INSTANCE_ROWS][key]) <= number { low = middle; } else { high = middle; }
    }
    let at = 1u + low * INSTANCE_ROWS;
    let counts = vec4u(mesh_instances[at]);
    let x = mesh_instances[at + 1u];
    let y = mesh_instances[at + 2u];
    let z = mesh_instances[at + 3u];
    let nx = mesh_instances[at + 4u];
    let ny = mesh_instances[at + 5u];
    let nz = mesh_instances[at + 6u];
    let eye = mesh_instances[at + 7u];
    let last = mesh_instances[at + 8u];
    return Instance(counts.x, counts.y, counts.z, counts.w, mat3x3f(x.xyz, y.xyz, z.xyz), vec3f(x.w, y.w, z.w),
        mat3x3f(nx.xyz, ny.xyz, nz.xyz), nx.w, ny.w, nz.w, eye.xyz, eye.w, u32(last.x), last.y > 0.0);
}

// Roots are numbered from 0 here, without the terrain's.
fn instance_of_root(root: u32) -> Instance {
    return find_instance(root, BY_ROOT);
}

// The index of a root's face within the instance's mesh.
fn face_of_root(instance: Instance, root: u32) -> u32 {
    let index = root - instance.first_root;
    return select(index - instance.quads, index / 2u, index < 2u * instance.quads);
}

// The result is measured from the eye.
fn object_to_world(instance: Instance, position: vec3f) -> vec3f {
    return instance.linear * position + instance.origin;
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
    origins: u32, // where its TextureOrigins are in mesh_instances, or 0 for none
}

fn material_slot(instance: Instance, slot: u32) -> MaterialSlot {
    let first = mesh_instances[instance.first_slot + SLOT_ROWS * slot];
    let second = mesh_instances[instance.first_slot + SLOT_ROWS * slot + 1u];
    return MaterialSlot(u32(first.x), u32(first.y), first.z, first.w, second.xyz, u32(second.w));
}

// The offsets that keep a material precise on a mesh far from the origin. They are 0 for other meshes.
// See internal/gpuscene/mesh/texture_origins.go.
struct TextureOrigins {
    object_offset: vec3f, // added to a stored position, it gives the position in the material's object space
    variation_eye: vec4f, // the eye, from the origin of the material's variation; w is 1 if that is not the world's origin
}

fn texture_origins(slot: MaterialSlot) -> TextureOrigins {
    let present = f32(slot.origins != 0u);
    return TextureOrigins(mesh_instances[slot.origins].xyz * present, mesh_instances[slot.origins + 1u] * present);
}
