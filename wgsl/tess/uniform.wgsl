// Uniform mode: dices every face of the source in the pattern of one factor.
#import tess/strips

struct UniformPlan {
    factor: u32, // of a tile, as the bits of an f32
    partitioning: u32,
    level: u32,  // how often a face's sides are halved to make tiles
    parts: u32,  // the most that a tile has
    scale: f32,  // the factor asked for, over the one used
}

@group(0) @binding(5) var<uniform> uniform_plan: UniformPlan;

@compute @workgroup_size(64)
fn dice_faces(@builtin(global_invocation_id) id: vec3u) {
    let plan = uniform_plan;
    if id.x == 0u {
        tess_state.scale = plan.scale;
    }
    let part = id.x % plan.parts;
    let tile = id.x / plan.parts;
    let tiles_in_face = 1u << (2u * plan.level);
    if tile / tiles_in_face >= tess_view.faces {
        return;
    }
    let face = source_face(tile / tiles_in_face);
    if !face.visible {
        return;
    }
    if part == 0u {
        atomicAdd(&tess_state.roots, 1u);
    }
    let pattern = pattern_of(face.sides, plan.partitioning, vec4u(plan.factor), vec2u(plan.factor), DOMAIN_ONE >> plan.level);
    emit_part(tile_of(face, plan.level, tile % tiles_in_face), pattern, part);
}
