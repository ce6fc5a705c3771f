// Meshes on the GPU, as internal/gpuscene/mesh writes them.
//
// A face is six words of `geometry`, or eight if smoothed. Most have a part for each corner, or for the side that starts there:
//   0     its vertex; NO_CORNER for a triangle's fourth
//   1     the side's owner: face << 3 | side << 1 | whether that runs the other way
//   2     the corner's owner: face << 2 | corner
//   3, 4  the side's Shape
//   5     the face's own Shape, and the axis and tangent of its cone of normals
//   6, 7  the normals that curve the side at its start and at its end
// A vertex is three: position and direction; uv, normal and tangent; colour, and handedness times (1 + alpha).
#import tess/types

@group(3) @binding(0) var<storage, read> geometry: array<vec4u>;
@group(3) @binding(1) var<storage, read> objects: array<vec4f>;

const NO_CORNER = 0xffffffffu;
const INSTANCE_VALUES = 9u;

struct Instance {
    first_root: u32,
    first_face: u32,
    words: u32, // where its mesh starts in `geometry`
    quads: u32, // they come first, and are two roots each
    linear: mat3x3f,
    origin: vec3f, // from the eye
    cofactors: mat3x3f, // for normals
    stretch: f32,  // the most that it lengthens anything
    size: f32,     // of its mesh, in the mesh's units
    reach: f32,    // the farthest that relief moves a vertex
    eye: vec3f,    // in the mesh's space
    handedness: f32,
    slots: u32,
    has_uv: bool,
}

// The instance that holds a root (key 0) or a face (key 1), counted over all instances.
fn find_instance(number: u32, key: u32) -> Instance {
    var low = 0u;
    var high = u32(objects[0].x);
    // The first two probes find it if the instances are all of a size, as copies are.
    let guess = u32((f32(number) + 0.5) / objects[0][1u + key] * objects[0].x);
    for (var i = 0u; i < 26u && high - low > 1u; i++) {
        let middle = select((low + high) / 2u, clamp(guess + i, low + 1u, high - 1u), i < 2u);
        if u32(objects[1u + middle * INSTANCE_VALUES][key]) <= number { low = middle; } else { high = middle; }
    }
    let at = 1u + low * INSTANCE_VALUES;
    let counts = vec4u(objects[at]);
    let x = objects[at + 1u];
    let y = objects[at + 2u];
    let z = objects[at + 3u];
    let nx = objects[at + 4u];
    let ny = objects[at + 5u];
    let nz = objects[at + 6u];
    let eye = objects[at + 7u];
    let rest = objects[at + 8u];
    return Instance(counts.x, counts.y, counts.z, counts.w, mat3x3f(x.xyz, y.xyz, z.xyz), vec3f(x.w, y.w, z.w),
        mat3x3f(nx.xyz, ny.xyz, nz.xyz), nx.w, ny.w, nz.w, eye.xyz, eye.w, u32(rest.x), rest.y > 0.0);
}

fn face_of_root(instance: Instance, root: u32) -> u32 {
    let own = root - instance.first_root;
    return select(own - instance.quads, own / 2u, own < 2u * instance.quads);
}

fn face_word(instance: Instance, face: u32, word: u32) -> vec4u {
    return geometry[instance.words + face * select(6u, 8u, SMOOTHED) + word];
}

fn to_world(instance: Instance, position: vec3f) -> vec3f {
    return instance.linear * position + instance.origin;
}

fn unit_or_up(v: vec3f) -> vec3f {
    let length_squared = dot(v, v);
    return select(vec3f(0.0, 1.0, 0.0), v * inverseSqrt(length_squared), length_squared > 1e-36);
}

fn unpack_direction(packed: u32) -> vec3f {
    let folded = unpack2x16snorm(packed);
    let z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(vec3f(folded + select(vec2f(1.0), vec2f(-1.0), folded >= vec2f(0.0)) * max(-z, 0.0), z));
}

// What decides the error of an edge. The faces on both sides of an edge hold the same for it.
struct Shape {
    sag: f32,     // of the base surface under a whole side, in metres
    turn: f32,    // of the displacement's direction along one, in radians
    density: f32, // of UVs, relative to the mesh's mean
    slots: vec2u, // of the materials on its two sides
}

fn unpack_shape(instance: Instance, bend: u32, maps: u32) -> Shape {
    let halves = unpack2x16float(bend);
    return Shape(halves.x * halves.x * instance.size * instance.stretch, halves.y,
        exp2((f32(maps >> 22u) - 512.0) / 32.0), vec2u(maps, maps >> 11u) & vec2u(2047u));
}

fn face_shape(instance: Instance, face: u32) -> Shape {
    let word = face_word(instance, face, 5u);
    return unpack_shape(instance, word.x, word.y);
}

// One material of an instance.
struct MaterialSlot {
    material: u32,
    table: u32, // of errors by an edge's length in repeats: pairs of values half an octave apart, from 2^-14.5
    reach: f32,
    mean_repeats: f32, // to a metre
    repeats: vec3f,    // to a metre, to a unit of the mesh, and to one at the mean density of UVs
    shifts: u32,       // where its SlotShifts are in `objects`, or 0 for none
}

fn material_slot(instance: Instance, slot: u32) -> MaterialSlot {
    let first = objects[instance.slots + 2u * slot];
    let second = objects[instance.slots + 2u * slot + 1u];
    return MaterialSlot(u32(first.x), u32(first.y), first.z, first.w, second.xyz, u32(second.w));
}

// What keeps a material in place, and smooth, on a mesh far from the origin: see internal/gpuscene/mesh/shift.go. Elsewhere all is 0.
struct SlotShifts {
    local: vec3f, // added to a position of the mesh, it gives that in the mesh's own space
    eye: vec4f,   // from the point of the world that variation is measured from; and 1 if that is not the origin
}

fn slot_shifts(slot: MaterialSlot) -> SlotShifts {
    let present = f32(slot.shifts != 0u);
    return SlotShifts(objects[slot.shifts].xyz * present, objects[slot.shifts + 1u] * present);
}

// A face's corners lie at (0,0), (1,0), (0,1) or at (0,0), (1,0), (1,1), (0,1).
fn corner_at(corner: u32, quad: bool) -> vec2u {
    return vec2u(u32(corner == 1u || (corner == 2u && quad)), u32(corner >= 2u)) * DOMAIN_ONE;
}

// The sides that a point lies on, as bits.
fn sides_at(at: vec2u, quad: bool) -> u32 {
    if quad {
        return u32(at.y == 0u) | (u32(at.x == DOMAIN_ONE) << 1u) | (u32(at.y == DOMAIN_ONE) << 2u) | (u32(at.x == 0u) << 3u);
    }
    return u32(at.y == 0u) | (u32(at.x + at.y == DOMAIN_ONE) << 1u) | (u32(at.x == 0u) << 2u);
}
