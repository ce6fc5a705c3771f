// Dices a list of patches that each have factors of their own. A vertex's root is its patch's place in the list.
#import tess/strips

struct ListedPatch {
    edges: vec4u, // as pattern_of takes them
    inside: vec2u,
    sides: u32,
    partitioning: u32,
}

@group(0) @binding(5) var<storage, read> listed: array<ListedPatch>;

// A row of workgroups takes a patch.
@compute @workgroup_size(64)
fn dice_listed(@builtin(global_invocation_id) id: vec3u) {
    let p = listed[id.y];
    let face = Face(id.y, p.sides, vec2u(0u), vec2u(DOMAIN_ONE), true);
    emit_part(tile_of(face, 0u, 0u), pattern_of(p.sides, p.partitioning, p.edges, p.inside, DOMAIN_ONE), id.x);
}
