// The height of the true surface above the base. Displacement and parallax both call this, so they agree on one surface.
//
// Heights are blended at three levels: the taps of hex tiling, the triplanar projections, and the two materials.
// Each is a height blend, in which the higher input gets more weight, so that stones show through sand and do not fade into it.
#import gpuscene/material/tiling
#import gpuscene/material/triplanar

struct ReliefSample {
    height: f32,             // metres above the base, along its normal
    displaced: f32,          // the part of that which moves vertices
    material_weights: vec2f, // after height blending; they sum to 1
    first_weights: vec3f,    // the triplanar weights of each material
    second_weights: vec3f,
}

fn sample_height_array(at: ArrayPoint) -> f32 {
    let texel = textureSampleLevel(height_maps, trilinear, at.uv, at.layer, at.mip);
    return texel.r + texel.g + 0.5;
}

// A layer's height, from 0 to 1.
fn sample_height(layer: u32, uv: vec2f, mip: f32) -> f32 {
    let map = height_map_of(layer);
#if PRECISE_HEIGHTS
    // A GPU may round a filtered value to a half float, which would terrace a gentle slope. So this filters the first mip itself.
    if mip == 0.0 {
        let size = height_size(layer);
        let at = uv * size - 0.5;
        let corner = locate_height(map, (floor(at) + 1.0) / size, 0.0);
        let texels = textureGather(0, height_maps, trilinear, corner.uv, i32(corner.layer))
            + textureGather(1, height_maps, trilinear, corner.uv, i32(corner.layer));
        let rows = mix(texels.wx, texels.zy, fract(at.x));
        return mix(rows.x, rows.y, fract(at.y)) + 0.5;
    }
#endif
    var height = sample_height_array(locate_height(map, uv, mip));
#if PACKED_HEIGHTS
    // This is no loop, since the marches that call it are near the software adapter's limit on iterations.
    if next_mip_weight(map, mip) > 0.0 {
        height = mix(height, sample_height_array(locate(map, uv, mip + 1.0)), fract(mip));
    }
#endif
    return height;
}

// A set without a height map lies on the base surface.
fn height_or_midlevel(m: Material, layer: u32, uv: vec2f, mip: f32) -> f32 {
    return select(sample_height(layer, uv, mip), m.midlevel, (layer & LAYER_NO_HEIGHTS) != 0u);
}

// Returns the weights of one projection's taps in xyz, and its height from 0 to 1 in w. `filter_width` is in repeats.
fn tiled_height(m: Material, layer: u32, uv: vec2f, filter_width: f32) -> vec4f {
    let mip = mip_for(filter_width, height_min_side(layer));
#if HEX_OR_BIPLANAR
    var sum = vec4f(0.0);
    for (var i = 0u; i < tap_count(m); i++) {
        let tap = map_tap(m, uv, i, filter_width, height_size(layer));
        let height = height_or_midlevel(m, layer, tap.uv, mip);
        let weight = pow(max(tap.weight, 1e-4) * mix(HEX_MIN_HEIGHT_WEIGHT, 1.0, height), m.hex_sharpness); // pow(0, y) is undefined
        sum += vec4f(vec3f(vec3u(i) == vec3u(0u, 1u, 2u)), height) * weight;
    }
    return sum / (sum.x + sum.y + sum.z);
#else
    return vec4f(1.0, 0.0, 0.0, height_or_midlevel(m, layer, map_tap(m, uv, 0u, filter_width, height_size(layer)).uv, mip));
#endif
}

// A material's weight is multiplied by this plus its height, and then sharpened by a fourth power. Both are empirical.
const HEIGHT_BLEND_BIAS = 0.3;

// The relief at a point of the base surface. The position, the normal and the filter's width are in a texture space.
fn relief_in(blend: MaterialBlend, space: u32, position: vec3f, normal: vec3f, filter_width: f32) -> ReliefSample {
    var sum = ReliefSample();
    for (var i = 0u; i < material_count(blend); i++) {
        let m = material_in(blend.materials[i], space);
        let facing = facing_weights(m, normal);
        let uvs = all_projected_uvs(m, position, normal);
        let level_layer = projected_layer(m, projection(1u, normal));
        var heights = vec3f(0.0);
        for (var axes = positive_mask(facing); axes != 0u; axes &= axes - 1u) {
            let is_axis = vec3u(axes & (0u - axes)) == vec3u(1u, 2u, 4u); // by the lowest bit
            let uv = select(select(vec2f(uvs[0].z, uvs[1].z), vec2f(uvs[0].y, uvs[1].y), is_axis.y), vec2f(uvs[0].x, uvs[1].x), is_axis.x);
            heights = select(heights, vec3f(tiled_height(m, select(m.layers.x, level_layer, is_axis.y), uv, filter_width * m.repeats_u).w), is_axis);
        }
        let projection_weights = triplanar_weights(m, facing, heights);
        let height = dot(projection_weights, heights);
        let raw_weight = blend.weights[i] * (HEIGHT_BLEND_BIAS + height);
        let weight = raw_weight * raw_weight * raw_weight * raw_weight;
        let metres = (height - m.midlevel) * m.relief;
        sum.height += weight * metres;
        sum.displaced += weight * metres * m.displaced;
        if i == 0u {
            sum.material_weights.x = weight;
            sum.first_weights = projection_weights;
        } else {
            sum.material_weights.y = weight;
            sum.second_weights = projection_weights;
        }
    }
    let total = sum.material_weights.x + sum.material_weights.y;
    return ReliefSample(sum.height / total, sum.displaced / total, sum.material_weights / total, sum.first_weights, sum.second_weights);
}

// relief_in, in world space.
fn relief_at(blend: MaterialBlend, position: vec3f, normal: vec3f, filter_width: f32) -> ReliefSample {
    return relief_in(blend, SPACE_WORLD, position, normal, filter_width);
}

// The least and the greatest height of the true surface above the base, in metres.
fn relief_range(blend: MaterialBlend) -> vec2f {
    let a = material_at(blend.materials.x);
    let b = material_at(last_material(blend));
    return vec2f(min(a.min_height, b.min_height), max(a.max_height, b.max_height));
}

// Whether all of a blend's relief moves vertices.
fn is_displaced(blend: MaterialBlend) -> bool {
    return material_at(blend.materials.x).displaced * material_at(last_material(blend)).displaced > 0.0;
}
