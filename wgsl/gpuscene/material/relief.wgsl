// The height of a coat's true surface. Vertices and pixels both ask here, so they see the same surface.
#import gpuscene/material/tiling
#import gpuscene/material/triplanar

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
fn mip_for(size: f32, side: f32) -> f32 {
    return log2(max(size * side, 1.0));
}

fn stored_height(layer: u32, uv: vec2f, mip: f32) -> f32 {
#if FINE_HEIGHTS
    // A GPU may round what it filters to a half float, which would terrace a gentle slope.
    if mip == 0.0 {
        let at = uv * map_sizes.heights - 0.5;
        let corner = (floor(at) + 1.0) / map_sizes.heights;
        let four = textureGather(0, height_maps, trilinear, corner, i32(layer & LAYER_MASK))
            + textureGather(1, height_maps, trilinear, corner, i32(layer & LAYER_MASK));
        let rows = mix(four.wx, four.zy, fract(at.x));
        return mix(rows.x, rows.y, fract(at.y)) + 0.5;
    }
#endif
    let texel = textureSampleLevel(height_maps, trilinear, uv, layer & LAYER_MASK, mip);
    return texel.r + texel.g + 0.5;
}

fn map_height(m: Material, layer: u32, uv: vec2f, mip: f32) -> f32 {
    return select(stored_height(layer, uv, mip), m.midlevel, (layer & NO_HEIGHTS) != 0u);
}

// Where hexagonal cells meet, high points win likewise: this is the say of height 0, against 1 at height 1.
const HEX_FLOOR = 0.5;

// One projection's height as w, averaged over `size` repeats, and the shares that its taps have in it.
fn tiled_height(m: Material, layer: u32, uv: vec2f, size: f32) -> vec4f {
    let mip = mip_for(size, map_sizes.height_side);
#if RARE_MAPPINGS
    var sum = vec4f(0.0);
    for (var i = 0u; i < map_taps(m); i++) {
        let tap = map_tap(m, uv, i, size, map_sizes.heights);
        let height = map_height(m, layer, tap.uv, mip);
        let say = pow(max(tap.nearness, 1e-4) * mix(HEX_FLOOR, 1.0, height), m.hex_sharpness);
        sum += vec4f(vec3f(vec3u(i) == vec3u(0u, 1u, 2u)), height) * say;
    }
    return sum / (sum.x + sum.y + sum.z);
#else
    return vec4f(1.0, 0.0, 0.0, map_height(m, layer, map_tap(m, uv, 0u, size, map_sizes.heights).uv, mip));
#endif
}

// `blur` is the size in metres under which detail may be averaged away.
fn relief_at(coat: MaterialBlend, base: vec3f, normal: vec3f, blur: f32) -> Relief {
    return relief_in(coat, SPACE_WORLD, base, normal, blur);
}

// The same, for a point, normal and blur in some space.
fn relief_in(coat: MaterialBlend, space: u32, base: vec3f, normal: vec3f, blur: f32) -> Relief {
    var out = Relief();
    for (var i = 0u; i < coat_count(coat); i++) {
        let m = material_in(coat.materials[i], space);
        let facing = facing_weights(m, normal);
        var heights = vec3f(0.0);
        for (var axes = axes_of(facing); axes != 0u; axes &= axes - 1u) {
            let axis = firstTrailingBit(axes);
            let p = projection(axis, normal);
            let height = tiled_height(m, layer_of(m, p), projected_uv(m, p, base), blur * m.repeats_u).w;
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
fn relief_range(coat: MaterialBlend) -> vec2f {
    let a = materials[coat.materials.x];
    let b = materials[coat_other(coat)];
    return vec2f(min(a.low, b.low), max(a.high, b.high));
}
