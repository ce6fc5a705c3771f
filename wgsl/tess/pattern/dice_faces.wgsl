// The kernel of uniform mode, which dices every face of the source in the pattern of one factor. One thread takes one part of one tile.
#import tess/pattern/emit

struct UniformPlan {
    factor: u32,       // of a tile, as the bits of an f32
    partitioning: u32, // a PARTITION_ constant
    level: u32,        // how many times a face's sides are halved to make tiles
    parts: u32,        // the most that a tile has
    scale: f32,        // the factor that was asked for, over the one that the budget allows
}

@group(0) @binding(5) var<uniform> uniform_plan: UniformPlan;

@compute @workgroup_size(TESS_WORKGROUP_SIZE)
fn dice_faces(@builtin(global_invocation_id) id: vec3u) {
    let plan = uniform_plan;
    if id.x == 0u {
        tess_state.scale = plan.scale;
    }
    let part = id.x % plan.parts;
    let tile = id.x / plan.parts;
    let tiles_per_face = 1u << (2u * plan.level);
    if tile / tiles_per_face >= tess_view.faces {
        return;
    }
    let face = source_face(tile / tiles_per_face);
    if !face.visible {
        return;
    }
    if part == 0u {
        atomicAdd(&tess_state.visible_roots, 1u);
    }
    let pattern = pattern_of(face.sides, plan.partitioning, vec4u(plan.factor), vec2u(plan.factor), DOMAIN_ONE >> plan.level);
    emit_pattern_part(face_tile(face, plan.level, tile % tiles_per_face), pattern, part);
}
