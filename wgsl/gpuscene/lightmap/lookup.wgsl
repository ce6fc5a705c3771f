// Baked light: all that reaches a point, except directly from the sun and the lights.
//
// gpulightmap writes a table of vec4u that says where each surface's chart is in the atlas. Its rows are:
//
//   0         the number of instances; whether the terrain is the one that was baked; whether the terrain is warped; the end of the instances' roots
//   1         the scale and offset, as floats, from the world's x and z to the terrain's chart
//   2         the texel at which that chart starts
//   3 to 5    the warp
//   6 + 2i    instance i's first root patch; its quads; the row of its first face, or 0 if it is not in the bake; whether it is warped
//   7 + 2i    the texel at which its charts start, for its front and for its back
//   then      for each face, its corners within those charts
#import gpuscene/lightmap/warp
#import gpuscene/roots

@group(0) @binding(AT_BAKED_TABLE) var<storage, read> baked_table: array<vec4u>;
@group(0) @binding(AT_BAKED_ATLAS) var baked_atlas: texture_2d_array<f32>; // layer 0 is the radiance, and 1 its gradient by the normal
@group(0) @binding(AT_BAKED_FILTER) var baked_filter: sampler;

// A corner is two 16-bit coordinates, with BAKED_STEPS to a texel.
fn baked_corner(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u)) / BAKED_STEPS;
}

struct BakedTexel {
    chart_origin: vec2u,
    in_chart: vec2f,
    found: bool,
    is_warped: bool,
}

const BAKED_SEARCH_STEPS = 24u; // enough for 2^24 instances

// `st` is the point's coordinates in its face.
fn baked_mesh_texel(root: u32, st: vec2f, back: bool) -> BakedTexel {
    // A binary search for the instance.
    var low = 0u;
    var high = baked_table[0].x;
    for (var i = 0u; i < BAKED_SEARCH_STEPS && high - low > 1u; i++) {
        let middle = (low + high) / 2u;
        if baked_table[BAKED_HEADER_ROWS + BAKED_INSTANCE_ROWS * middle].x <= root { low = middle; } else { high = middle; }
    }
    let instance = baked_table[BAKED_HEADER_ROWS + BAKED_INSTANCE_ROWS * low];
    let origins = baked_table[BAKED_HEADER_ROWS + 1u + BAKED_INSTANCE_ROWS * low];
    // Quads come first, with two root patches each.
    let local_root = root - instance.x;
    let quad = local_root < 2u * instance.y;
    let corners = baked_table[select(0u, instance.z + select(local_root - instance.y, local_root / 2u, quad), instance.z != 0u)];

    // Parallax and the rasteriser's fringe can ask for a point outside the face, where the atlas holds another chart.
    var at = saturate(st);
    at = at / select(max(at.x + at.y, 1.0), 1.0, quad);
    let r = 1.0 - at;
    let weights = select(vec4f(r.x - at.y, at, 0.0), vec4f(r.x * r.y, at.x * r.y, at.x * at.y, r.x * at.y), quad);
    let in_chart = mat4x2f(baked_corner(corners.x), baked_corner(corners.y), baked_corner(corners.z), baked_corner(corners.w)) * weights;
    return BakedTexel(select(origins.xy, origins.zw, back), in_chart, instance.z != 0u, instance.w != 0u);
}

// The gradient is a linear model, so a shading normal may change the baked radiance by only so much.
const BAKED_MAX_TILT = 0.75;

// The mean radiance that reaches a point, with 1 in w; or zeros where the bake does not hold the point.
// `root` and `data` are the vertices', `world` is the point of the base surface, and `normal` is the shading normal on the side that
// is seen. `back` says that this is the side that the mesh's normals point away from.
fn baked_light(root: u32, data: vec3f, world: vec3f, normal: vec3f, back: bool) -> vec4f {
    let to_chart = bitcast<vec4f>(baked_table[1]);
    var texel = BakedTexel(baked_table[2].xy, world.xz * to_chart.xy + to_chart.zw, baked_table[0].y != 0u, baked_table[0].z != 0u);
    if is_mesh_root(root) {
        texel = baked_mesh_texel(root, data.xy, back);
        texel.found = texel.found && root < baked_table[0].w;
    }
    let a = bitcast<vec4f>(baked_table[3]);
    let b = bitcast<vec4f>(baked_table[4]);
    let warped = apply_lightmap_warp(LightmapWarp(a.xy, a.zw, b.xy, b.zw, bitcast<vec2f>(baked_table[5].xy)), texel.in_chart);
    let uv = (vec2f(texel.chart_origin) + select(texel.in_chart, warped, texel.is_warped)) / vec2f(textureDimensions(baked_atlas));
    let radiance = textureSampleLevel(baked_atlas, baked_filter, uv, 0, 0.0).rgb;
    let gradient = textureSampleLevel(baked_atlas, baked_filter, uv, 1, 0.0).xyz;
    return vec4f(radiance * clamp(1.0 + dot(gradient, normal), 1.0 - BAKED_MAX_TILT, 1.0 + BAKED_MAX_TILT), 1.0) * f32(texel.found);
}
