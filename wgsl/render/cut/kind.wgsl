// A kind is a mesh with a list of materials. This reads its row in mesh_instances, and its mesh's table in the pool.
#import gpuscene/mesh/instance
#import render/cut/drawn_instance
#import render/cut/state
#import render/patchtree/list_triangles

struct Kind {
    levels_at: u32, // the address of its levels, from the coarsest
    levels: u32,
    chain: u32, // how many of those are single clusters
    centre: vec3f, // of its bounding box, in object space
    reach: vec3f,
    impostor_faces: u32, // the address of the first, or 0 if it has no impostor
    impostor_record: u32,
    impostor_steps: f32, // of its error
    sway: f32,
}

fn load_kind(record: u32) -> Kind {
    let own = mesh_instances[record - 1u];
    let first = pool_texel(u32(own.x));
    let second = pool_texel(u32(own.x) + 1u);
    return Kind(u32(own.x) + 2u, first.w & 0xffffu, first.w >> 16u, bitcast<vec3f>(first.xyz), bitcast<vec3f>(second.xyz),
        2u * u32(own.y), u32(own.z), bitcast<f32>(second.w), own.w);
}

// One level of a mesh.
struct MeshLevel {
    steps: f32,   // of the greatest error of the next coarser level
    address: u32, // of its first face if it is one cluster, and otherwise of the root of its tree
    triangles: u32,
    mean_steps: f32,
}

fn load_level(k: Kind, index: u32) -> MeshLevel {
    let texel = pool_texel(k.levels_at + min(index, k.levels - 1u));
    return MeshLevel(bitcast<f32>(texel.x), texel.y, texel.z, bitcast<f32>(texel.w));
}

// The level of detail from which an instance is its impostor. That varies over an octave, so that no line shows across a forest.
fn impostor_level(k: Kind, d: DrawnInstance) -> u32 {
    let stagger = LEVELS_PER_OCTAVE * (f32((d.identity * 0x9e3779b9u) >> 24u) / 256.0 - 0.5);
    return select(LEVELS, level_of(d.detail + (k.impostor_steps + stagger)), k.impostor_faces != 0u && (d.record & DRAWN_IN_PART) == 0u);
}

// The level of detail from which an instance no longer needs a level of its mesh. One addition rounds, so all kernels agree.
fn end_of_level(k: Kind, d: DrawnInstance, index: u32) -> u32 {
    let own = select(level_of(d.detail + load_level(k, index).steps), LEVELS, index == 0u || (d.record & DRAWN_IN_PART) != 0u);
    return select(0u, min(own, impostor_level(k, d)), index < k.levels);
}

// A bound on how much a matrix lengthens any vector, by Gershgorin's theorem.
fn max_scale_of(m: mat3x3f) -> f32 {
    let sums = abs(m[0] * m) + abs(m[1] * m) + abs(m[2] * m);
    return sqrt(max(sums.x, max(sums.y, sums.z)));
}

// The most that sway_offset can be, over the length of its `sway`.
const SWAY_REACH = 1.4;

struct Box {
    centre: vec3f,
    reach: vec3f,
}

fn box_of(k: Kind, d: DrawnInstance) -> Box {
    let reach = abs(d.linear[0]) * k.reach.x + abs(d.linear[1]) * k.reach.y + abs(d.linear[2]) * k.reach.z;
    return Box(d.linear * k.centre + d.origin, reach + SWAY_REACH * length(d.sway) + MASK_ROUNDING * length(d.origin));
}

// The box around a sphere in object space. `scale` is max_scale_of the instance.
fn box_of_sphere(sphere: vec4f, d: DrawnInstance, scale: f32) -> Box {
    return Box(d.linear * sphere.xyz + d.origin, vec3f(sphere.w * scale + SWAY_REACH * length(d.sway) + MASK_ROUNDING * length(d.origin)));
}

fn row_of(instance: u32) -> u32 {
    return cut.settings.first_row + DRAWN_ROWS * instance;
}

fn instance_count() -> u32 {
    return min(atomicLoad(&cut.counts[INSTANCES]), cut.settings.instance_capacity);
}

// An item of a queue or a candidate has an instance in these bits of x.
const INSTANCE_BITS = 20u;
const INSTANCE_MASK = (1u << INSTANCE_BITS) - 1u;
