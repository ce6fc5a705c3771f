// Baked light: all that reaches a point but the sun's and the lamps' own. internal/render/baked.go writes the table:
//
//   0         the number of objects; whether the terrain is the one that was baked, and whether the lens is for it
//   1, 2      the terrain's scale and offset, from x and z to its rectangle; the texel at which that starts
//   3 to 5    the lens
//   6 + 2i    object i's first root; its quads; where its faces start, or 0 if it is not in the bake; whether the lens is for it
//   7 + 2i    the texel at which its rectangle starts, for its front and for its back
//   then      for each face, its corners within that rectangle
#import gpuscene/lightmap/lens

@group(0) @binding(5) var<storage, read> baked_table: array<vec4u>;
@group(0) @binding(6) var baked_atlas: texture_2d_array<f32>; // the light, and its slope
@group(0) @binding(7) var baked_filter: sampler;

const BAKED_STEPS = 16.0; // of a corner, to a texel

fn baked_corner(packed: u32) -> vec2f {
    return vec2f(vec2u(packed & 0xffffu, packed >> 16u)) / BAKED_STEPS;
}

struct BakedPlace {
    start: vec2u, // of its rectangle
    within: vec2f,
    found: bool,
    focused: bool,
}

fn baked_mesh_place(root: u32, st: vec2f, back: bool) -> BakedPlace {
    var low = 0u;
    var high = baked_table[0].x;
    for (var i = 0u; i < 24u && high - low > 1u; i++) {
        let middle = (low + high) / 2u;
        if baked_table[6u + 2u * middle].x <= root { low = middle; } else { high = middle; }
    }
    let head = baked_table[6u + 2u * low];
    let places = baked_table[7u + 2u * low];
    let own = root - head.x;
    let quad = own < 2u * head.y;
    let corners = baked_table[select(0u, head.z + select(own - head.y, own / 2u, quad), head.z != 0u)];

    // Multisampling and parallax can ask for a point outside the face, where the atlas holds something else.
    var at = saturate(st);
    at = at / select(max(at.x + at.y, 1.0), 1.0, quad);
    let r = 1.0 - at;
    let weights = select(vec4f(r.x - at.y, at, 0.0), vec4f(r.x * r.y, at.x * r.y, at.x * at.y, r.x * at.y), quad);
    let within = mat4x2f(baked_corner(corners.x), baked_corner(corners.y), baked_corner(corners.z), baked_corner(corners.w)) * weights;
    return BakedPlace(select(places.xy, places.zw, back), within, head.z != 0u, head.w != 0u);
}

// The mean radiance that reaches a point, and 1; or nothing, where the bake does not hold the point.
// `root` and `data` are the vertices', `world` is the base point, and `normal` the shading normal on the side that
// is seen. `back` says that this is the side that the mesh's normals point away from.
fn baked_light(root: u32, data: vec3f, world: vec3f, normal: vec3f, back: bool) -> vec4f {
    let ground = bitcast<vec4f>(baked_table[1]);
    var place = BakedPlace(baked_table[2].xy, world.xz * ground.xy + ground.zw, baked_table[0].y != 0u, baked_table[0].z != 0u);
    if root >= 2u {
        place = baked_mesh_place(root, data.xy, back);
    }
    let a = bitcast<vec4f>(baked_table[3]);
    let b = bitcast<vec4f>(baked_table[4]);
    let bent = through_lens(Lens(a.xy, a.zw, b.xy, b.zw, bitcast<vec2f>(baked_table[5].xy)), place.within);
    let uv = (vec2f(place.start) + select(place.within, bent, place.focused)) / vec2f(textureDimensions(baked_atlas));
    let light = textureSampleLevel(baked_atlas, baked_filter, uv, 0, 0.0).rgb;
    let slope = textureSampleLevel(baked_atlas, baked_filter, uv, 1, 0.0).xyz;
    return vec4f(light * clamp(1.0 + dot(slope, normal), 0.25, 1.75), 1.0) * f32(place.found);
}
