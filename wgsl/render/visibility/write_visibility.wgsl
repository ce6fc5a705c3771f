// The hardware's part of the visibility pass. It writes which triangle a pixel sees.
//
// With EVAL_MATERIAL it tests alpha, and with PARALLAX_DEPTH it writes the depth of the parallax hit.
// With PEEL it keeps only blended surfaces that lie behind the previous layer (Everitt 2001).
#import render/raster/vertex
#import render/visibility/triangle_info
#if EVAL_MATERIAL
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
@group(0) @binding(AT_OPAQUE_DEPTH) var opaque_depth: texture_depth_2d;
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
#if CULL_IN_SHADER
    if !front {
        discard;
    }
#endif

#if EVAL_MATERIAL
    let options = mesh_material_options(in);
    var depth = in.clip.z;
    var alpha = 1.0;
    let needs_hit = (options & (OPTION_CUTOUT | OPTION_BLEND | OPTION_PARALLAX_DEPTH)) != 0u || (TERRAIN && !is_mesh_root(in.root));
    if needs_hit {
        let hit = find_hit(in.position, in.data, in.root, camera_ray(in.position), true);
        alpha = select(1.0, hit_alpha(hit), is_mesh_root(in.root));
        if (material_at(hit.interaction.blend.materials.x).options & OPTION_PARALLAX_DEPTH) != 0u {
            depth = max(depth_of(dot(hit.position, frame.forward)), 1e-30); // 0 would be the sky
        }
    }
#if PEEL
    let pixel = vec2i(in.clip.xy);
    let occluded = view_depth_of(depth) > DECAL_TOLERANCE * view_depth_of(max(textureLoad(opaque_depth, pixel, 0), 1e-30));
    depth = peeling_key(material_at(in.material).order, depth);
    if (options & OPTION_BLEND) == 0u || occluded || alpha < INVISIBLE_ALPHA || depth >= textureLoad(previous_layer, pixel, 0) {
        discard;
    }
#else
    let threshold = select(material_at(in.material).alpha_cutoff, select(BLEND_THRESHOLD_DATA, BLEND_THRESHOLD_LIT, is_lit()), (options & OPTION_BLEND) != 0u);
    if (options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u && alpha < threshold {
        discard;
    }
#endif
#if WRITES_DEPTH
    out.depth = depth;
#endif
#endif
    return out;
}
