// The hardware's part of the visibility pass. It writes which triangle a pixel sees.
//
// With TESTS_ALPHA it leaves out what is cut out, and with PARALLAX_DEPTH it writes the depth of the parallax hit.
// Only with FINDS_HITS does it have the code for that hit, which plain cut-outs do not need.
// With PEEL it keeps only blended surfaces that lie behind the previous layer (Everitt 2001).
#import render/raster/vertex
#import render/visibility/triangle_info
#if FINDS_HITS
#import render/visibility/camera_ray
#endif

struct Fragment {
    @location(0) triangle: u32,
#if WRITES_TRIANGLE_INFO
    @location(1) triangle_info: vec2u,
#endif
#if WRITES_DEPTH
    @builtin(frag_depth) depth: f32,
#endif
}

// A lit view leaves blended surfaces to the peeled layers, by a threshold that no alpha reaches.
// A data view has no layers, and shows a blended surface where it covers at least half of the pixel.
const BLEND_THRESHOLD_LIT = 2.0;
const BLEND_THRESHOLD_DATA = 0.5;

#if PEEL
@group(0) @binding(AT_OPAQUE_DEPTH) var opaque_depth: texture_2d<u32>;
@group(0) @binding(AT_PREVIOUS_LAYER) var previous_layer: texture_depth_2d;
@group(0) @binding(AT_DRAW_ORDERS) var<uniform> draw_orders: array<vec4f, ORDER_VECTORS>; // those that the scene uses

// A decal in the plane of an opaque surface must show however the two were rounded, so it may be this much farther away.
const DECAL_TOLERANCE = 1.00002;
const INVISIBLE_ALPHA = 0.002; // half a step of 8 bits; such a fragment is not worth a layer

// Layers are sorted by draw order and then by depth, so both go into the bits of one float under 1, which the depth test compares:
// the order's rank, above 64 octaves of depth at 20 bits each.
fn peeling_key(order: f32, depth: f32) -> f32 {
    var rank = 0.0;
    for (var i = 0u; i < ORDER_VECTORS; i++) {
        rank += dot(vec4f(draw_orders[i] < vec4f(order)), vec4f(1.0));
    }
    let farthest = 63u << 23u; // the bits of 2^-64
    let nearness = min((max(bitcast<u32>(depth), farthest) - farthest) >> 3u, (1u << 26u) - 1u);
    return bitcast<f32>((1u << 23u) + (u32(rank) << 26u) + nearness); // from the least normal float, as a GPU may flush smaller ones
}
#endif

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> Fragment {
    var out: Fragment;
    out.triangle = in.triangle;
#if BARYCENTRICS
    let dx = dpdx(in.barycentric);
    let dy = dpdy(in.barycentric);
    let to_edges = in.barycentric / max(sqrt(dx * dx + dy * dy), vec3f(1e-6));
    out.triangle_info = pack_triangle_info(min(to_edges.x, min(to_edges.y, to_edges.z)), in.patch_hash, in.clip.z);
#else
#if WRITES_TRIANGLE_INFO
    out.triangle_info = pack_triangle_info(0.0, 0u, in.clip.z);
#endif
#endif
#if TESTS_ALPHA
    let cutout_width = cutout_filter_width(dpdx(in.cutout.xy), dpdy(in.cutout.xy)) * frame.filter_width;
    let noise = cutout_noise(vec2u(in.clip.xy) + frame.first_pixel, in.alpha.y + frame.noise_seed);
#endif
#if CULL_IN_SHADER
    if !front {
        discard;
    }
#endif

#if EVAL_MATERIAL
    var depth = in.clip.z;
    var covers = true;
    var kind = ALPHA_NONE;
#if TESTS_ALPHA
    kind = in.alpha.x;
    if kind == ALPHA_PLAIN {
        covers = cutout_covers_uv(in.material, in.cutout.xy, cutout_width, in.cutout.z, noise);
    }
#endif
#if FINDS_HITS
    let options = mesh_material_options(in);
#if PEEL
    covers = false;
#endif
    if (options & select(OPTION_PARALLAX_DEPTH, OPTION_BLEND, PEEL)) != 0u || kind == ALPHA_OTHER || (TERRAIN && !is_mesh_root(in.root)) {
        let hit = find_hit(in.position, in.data, in.root, camera_ray(in.position), true);
#if TESTS_ALPHA
        if kind == ALPHA_OTHER {
            covers = hit_covers(hit, select(BLEND_THRESHOLD_DATA, BLEND_THRESHOLD_LIT, is_lit()), noise);
        }
#endif
#if PEEL
        covers = hit_alpha(hit) >= INVISIBLE_ALPHA;
#endif
        if (material_at(hit.interaction.blend.materials.x).options & OPTION_PARALLAX_DEPTH) != 0u {
            depth = max(depth_of(dot(hit.position, frame.forward)), 1e-30); // 0 would be the sky
        }
    }
#endif
#if PEEL
    let pixel = vec2i(in.clip.xy);
    let occluded = view_depth_of(depth) > DECAL_TOLERANCE * view_depth_of(max(bitcast<f32>(textureLoad(opaque_depth, pixel, 0).x), 1e-30));
    depth = peeling_key(material_at(in.material).order, depth);
    covers = covers && !occluded && depth < textureLoad(previous_layer, pixel, 0);
#endif
    if !covers {
        discard;
    }
#if WRITES_DEPTH
    out.depth = depth;
#endif
#endif
    return out;
}
