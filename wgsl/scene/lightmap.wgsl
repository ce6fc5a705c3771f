// Baked light: all that reaches a point but the sun's and the lamps' own. internal/render/baked.go writes the table:
//
//   0         the number of objects; whether the terrain is the one that was baked
//   1         the terrain's scale and offset, from x and z to texels
//   2 + 2i    object i's first root, its quads, and where its faces start, or 0 if it is not in the bake
//   3 + 2i    the texel at which its rectangle starts, for its front and for its back
//   then      for each face, its corners within that rectangle

@group(0) @binding(5) var<storage, read> baked_table: array<vec4u>;
@group(0) @binding(6) var baked_atlas: texture_2d_array<f32>; // the light, and its slope
@group(0) @binding(7) var baked_filter: sampler;

const BAKED_STEPS = 16.0; // of a corner, to a texel

fn baked_corner(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u)) / BAKED_STEPS;
}

// A point's place in the atlas in texels, and 1 if it has one.
fn baked_mesh_texel(root: u32, st: vec2f, back: bool) -> vec3f {
    var low = 0u;
    var high = baked_table[0].x;
    for (var i = 0u; i < 24u && high - low > 1u; i++) {
        let middle = (low + high) / 2u;
        if baked_table[2u + 2u * middle].x <= root { low = middle; } else { high = middle; }
    }
    let head = baked_table[2u + 2u * low];
    let places = baked_table[3u + 2u * low];
    let own = root - head.x;
    let quad = own < 2u * head.y;
    let corners = baked_table[select(0u, head.z + select(own - head.y, own / 2u, quad), head.z != 0u)];

    // Multisampling and parallax can ask for a point outside the face, where the atlas holds something else.
    var at = saturate(st);
    at = at / select(max(at.x + at.y, 1.0), 1.0, quad);
    let r = 1.0 - at;
    let weights = select(vec4f(r.x - at.y, at, 0.0), vec4f(r.x * r.y, at.x * r.y, at.x * at.y, r.x * at.y), quad);
    let within = mat4x2f(baked_corner(corners.x), baked_corner(corners.y), baked_corner(corners.z), baked_corner(corners.w)) * weights;
    return vec3f(vec2f(select(places.xy, places.zw, back)) + within, f32(head.z != 0u));
}

// The mean radiance that reaches a point, and 1; or nothing, where the bake does not hold the point.
// `root` and `data` are the vertices', `world` is the base point, and `normal` the shading normal on the side that
// is seen. `back` says that this is the side that the mesh's normals point away from.
fn baked_light(root: u32, data: vec3f, world: vec3f, normal: vec3f, back: bool) -> vec4f {
    let ground = bitcast<vec4f>(baked_table[1]);
    var texel = vec3f(world.xz * ground.xy + ground.zw, f32(baked_table[0].y));
    if root >= 2u {
        texel = baked_mesh_texel(root, data.xy, back);
    }
    let uv = texel.xy / vec2f(textureDimensions(baked_atlas));
    let light = textureSampleLevel(baked_atlas, baked_filter, uv, 0, 0.0).rgb;
    let slope = textureSampleLevel(baked_atlas, baked_filter, uv, 1, 0.0).xyz;
    return vec4f(light * clamp(1.0 + dot(slope, normal), 0.25, 1.75), 1.0) * texel.z;
}
