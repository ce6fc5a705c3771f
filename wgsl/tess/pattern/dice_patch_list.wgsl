// The kernel of tess.DicePatch, which dices a list of patches that each have their own factors.
// The `root` of each vertex is its patch's index in the list.
#import tess/pattern/emit

// The arguments of pattern_of.
struct PatchFactors {
    edges: vec4u,
    inside: vec2u,
    sides: u32,
    partitioning: u32,
}

@group(0) @binding(5) var<storage, read> patch_factors: array<PatchFactors>;

// id.y is the patch, and id.x the part of its pattern.
@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn dice_patch_list(@builtin(global_invocation_id) id: vec3u) {
    let p = patch_factors[id.y];
    let face = Face(id.y, p.sides, vec2u(0u), vec2u(DOMAIN_ONE), true);
    emit_pattern_part(face_tile(face, 0u, 0u), pattern_of(p.sides, p.partitioning, p.edges, p.inside, DOMAIN_ONE), id.x);
}
