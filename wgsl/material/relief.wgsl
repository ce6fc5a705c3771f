// The height of a coat's true surface. Vertices and pixels both ask here, so they see the same surface.
#import material/triplanar

// Where two materials meet, the higher shows through the lower instead of fading into it.
const MEETING_FLOOR = 0.3; // the say of a point at height 0, against 1 more at height 1

struct Relief {
    height: f32,    // metres above the base, along its normal
    displaced: f32, // the part of it that vertices take
    shares: vec2f,  // of the coat's materials; they sum to 1
    first: vec3f,   // each material's triplanar weights
    second: vec3f,
}

// The mip whose texels have some size in repeats.
fn mip_for(size: f32) -> f32 {
    return log2(max(size * MAP_SIDE, 1.0));
}

fn height_mip(m: Material, blur: f32) -> f32 {
    return mip_for(blur * m.repeats_u);
}

fn map_height(m: Material, layer: u32, uv: vec2f, mip: f32) -> f32 {
    let height = textureSampleLevel(height_maps, trilinear, uv, layer & LAYER_MASK, mip).r + 0.5;
    return select(height, m.midlevel, (layer & NO_HEIGHTS) != 0u);
}

// `blur` is the size in metres under which detail may be averaged away.
fn relief_at(coat: Coat, base: vec3f, normal: vec3f, blur: f32) -> Relief {
    var out = Relief();
    for (var i = 0u; i < coat_count(coat); i++) {
        let m = materials[coat.materials[i]];
        let facing = facing_weights(m, normal);
        let mip = height_mip(m, blur);
        var heights = vec3f(0.0);
        for (var axes = axes_of(facing); axes != 0u; axes &= axes - 1u) {
            let axis = firstTrailingBit(axes);
            let p = projection(axis, normal);
            let height = map_height(m, layer_of(m, p), projected_uv(m, p, base), mip);
            heights = select(heights, vec3f(height), vec3u(axis) == vec3u(0u, 1u, 2u));
        }
        let weights = triplanar_weights(m, facing, heights);
        let height = dot(weights, heights);
        let say = coat.weights[i] * (MEETING_FLOOR + height);
        let share = say * say * say * say;
        let metres = (height - m.midlevel) * m.relief;
        out.height += share * metres;
        out.displaced += share * metres * m.displaced;
        if i == 0u {
            out.shares.x = share;
            out.first = weights;
        } else {
            out.shares.y = share;
            out.second = weights;
        }
    }
    let total = out.shares.x + out.shares.y;
    return Relief(out.height / total, out.displaced / total, out.shares / total, out.first, out.second);
}

// How far a coat's true surface can lie above the base: x the lowest, y the highest.
fn coat_span(coat: Coat) -> vec2f {
    let a = materials[coat.materials.x];
    let b = materials[select(coat.materials.x, coat.materials.y, coat.weights.y > 0.0)];
    return vec2f(min(a.low, b.low), max(a.high, b.high));
}
