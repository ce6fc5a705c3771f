// The deferred path's second pass: lights what the first found. It knows nothing of terrain, meshes or materials.
#import render/light
#import render/marks

@group(0) @binding(15) var marks: texture_2d<u32>;
@group(0) @binding(16) var shapes: texture_2d<u32>;
@group(0) @binding(17) var paints: texture_2d<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return covering_corner(index);
}

@fragment
fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let pixel = vec2i(at.xy);
    let shape = textureLoad(shapes, pixel, 0);
    var color = vec4f(0.0);
    for (var i = 0u; i < u32(shape.w != 0u); i++) {
        var seen = unpack_seen(PackedSeen(shape, textureLoad(paints, pixel, 0)), position_at(at.xy, bitcast<f32>(shape.w)));
        let mark = load_marks(marks, pixel);
        if frame.view == VIEW_PATCHES {
            seen.albedo = 0.05 + 0.6 * patch_color(mark);
            seen.metallic = 0.0;
        }
        let outside = distance_to_edge(mark) - 0.5 * frame.wire_thickness;
        let clear = select(1.0, saturate(0.5 + outside / max(frame.wire_smoothing, 1e-3)), frame.view == VIEW_WIREFRAME);
        color = mix(vec4f(frame.wire_color, 1.0), radiance_of(seen, pixel), clear);
    }
    return color;
}
