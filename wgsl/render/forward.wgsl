// The forward path: the triangles are drawn again, and lit where the geometry pass found them nearest.
#import render/vertex
#import render/see
#import render/light

#if DEEP
#import render/marks
@group(0) @binding(15) var marks: texture_2d<u32>;
#endif

struct Fragment {
    @location(0) color: vec4f,
    @location(1) shape: vec4u,
}

@fragment
fn fragment(in: Varyings) -> Fragment {
    let normal = normalize(cross(normalize(dpdy(in.position)), normalize(dpdx(in.position))));
    let pixel = vec2i(in.clip.xy);
    var nearest = (options_in(in) & OPTION_BLEND) == 0u;
#if DEEP
    // The depth buffer holds hits, which two shaders need not find to the bit.
    nearest = nearest && load_marks(marks, pixel).y == bitcast<u32>(in.clip.z);
#endif
    if !nearest {
        discard;
    }
    let position = position_at(in.clip.xy, ahead_of(in.clip.z));
    let hit = find_hit(position, in.data, in.root, sight_of(position), true);
    let seen = see(Drawn(position, normal, in.data, in.root), hit, hit_surface(hit));
    return Fragment(radiance_of(seen, pixel), vec4u(0u, 0u, 0u, bitcast<u32>(max(dot(hit.position, frame.forward), frame.near))));
}
