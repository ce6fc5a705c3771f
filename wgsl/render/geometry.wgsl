// The geometry pass. It notes only which point of a surface each pixel sees, so small and hidden triangles cost little.
//
// INSPECTS looks at materials, for cut-outs. DEEP writes the depth of parallax hits. PEELS finds the next layer of
// blended surfaces behind the last (Everitt 2001).
#import render/vertex
#import render/marks
#if INSPECTS
#import render/sight
#endif

struct Fragment {
    @location(0) point: vec4f, // the vertices' data, and the root patch
#if WRITES_MARKS
    @location(1) marks: vec2u,
#endif
#if WRITES_DEPTH
    @builtin(frag_depth) depth: f32,
#endif
}

#if PEELS
@group(0) @binding(13) var opaque_depths: texture_depth_2d;
@group(0) @binding(20) var last_layer: texture_depth_2d;

// Layers are sorted by draw order and then by depth. Both go into the bits of one float under 1:
// the order's rank above 64 octaves of depth at 20 bits each.
fn layer_key(order: f32, depth: f32) -> f32 {
    var rank = 0.0;
    for (var i = 0u; i < 4u; i++) {
        rank += dot(vec4f(frame.orders[i] < vec4f(order)), vec4f(1.0));
    }
    let least = 63u << 23u;
    let nearness = min((max(bitcast<u32>(depth), least) - least) >> 3u, (1u << 26u) - 1u);
    return bitcast<f32>((1u << 23u) + (u32(rank) << 26u) + nearness);
}
#endif

@fragment
fn fragment(in: Varyings, @builtin(front_facing) front: bool) -> Fragment {
    var out: Fragment;
    out.point = vec4f(in.data, f32(in.root));
#if MARKS
    let dx = dpdx(in.barycentric);
    let dy = dpdy(in.barycentric);
    let to_edges = in.barycentric / max(sqrt(dx * dx + dy * dy), vec3f(1e-6));
    out.marks = pack_marks(min(to_edges.x, min(to_edges.y, to_edges.z)), in.tag, in.clip.z);
#else
#if WRITES_MARKS
    out.marks = pack_marks(0.0, 0u, in.clip.z);
#endif
#endif
#if CULLS_LATE
    if !front {
        discard;
    }
#endif

#if INSPECTS
    let options = options_in(in);
    var depth = in.clip.z;
    var alpha = 1.0;
    let matters = (options & (OPTION_CUTOUT | OPTION_BLEND | OPTION_PARALLAX_DEPTH)) != 0u || (TERRAIN && !is_mesh(in.root));
    for (var i = 0u; i < u32(matters); i++) {
        let hit = find_hit(in.position, in.data, in.root, sight_of(in.position), true);
        alpha = select(1.0, hit_alpha(hit), is_mesh(in.root));
        if (materials[hit.spot.coat.materials.x].options & OPTION_PARALLAX_DEPTH) != 0u {
            depth = max(depth_of(dot(hit.position, frame.forward)), 1e-30);
        }
    }
#if PEELS
    let pixel = vec2i(in.clip.xy);
    // A decal that lies in an opaque surface shows, however the two were rounded.
    let hidden = ahead_of(depth) > 1.00002 * ahead_of(max(textureLoad(opaque_depths, pixel, 0), 1e-30));
    depth = layer_key(materials[in.material].order, depth);
    if hidden || alpha < 0.002 || depth >= textureLoad(last_layer, pixel, 0) {
        discard;
    }
#else
    // The views without light have no layers, and show what covers half of a pixel.
    let least = select(materials[in.material].alpha_cutoff, select(0.5, 2.0, is_lit()), (options & OPTION_BLEND) != 0u);
    if (options & (OPTION_CUTOUT | OPTION_BLEND)) != 0u && alpha < least {
        discard;
    }
#endif
#if WRITES_DEPTH
    out.depth = depth;
#endif
#endif
    return out;
}
