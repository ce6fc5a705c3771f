// The deferred path's second pass: lights what the first found, and puts it under the blended layers in front of it.
// It knows nothing of terrain, meshes or materials.
#import render/backdrop
#import render/light
#import render/marks

@group(0) @binding(15) var marks: texture_2d<u32>;
@group(0) @binding(16) var shapes: texture_2d<u32>;
@group(0) @binding(17) var paints: texture_2d<u32>;
@group(0) @binding(20) var veil: texture_2d<f32>; // one texel of zeros if there are no layers
@group(0) @binding(21) var picture: texture_storage_2d<rgba16float, write>;
@group(0) @binding(22) var<uniform> band: vec4u; // its first row, and whether the backdrop is behind it

@compute @workgroup_size(8, 8)
fn light_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy + vec2u(0u, band.x));
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let at = vec2f(pixel) + 0.5;
    let shape = textureLoad(shapes, vec2u(pixel) % textureDimensions(shapes), 0);
    var color = vec4f(0.0);
    for (var i = 0u; i < select(0u, band.y, shape.w == 0u); i++) {
        color = backdrop_at(at);
    }
    for (var i = 0u; i < u32(shape.w != 0u); i++) {
        var seen = unpack_seen(PackedSeen(shape, textureLoad(paints, id.xy, 0)), position_at(at, bitcast<f32>(shape.w)));
        let mark = load_marks(marks, pixel);
        if frame.view == VIEW_PATCHES {
            seen.albedo = 0.05 + 0.6 * patch_color(mark);
            seen.metallic = 0.0;
        }
        let outside = distance_to_edge(mark) - 0.5 * frame.wire_thickness;
        let clear = select(1.0, saturate(0.5 + outside / max(frame.wire_smoothing, 1e-3)), frame.view == VIEW_WIREFRAME);
        color = mix(vec4f(frame.wire_color, 1.0), radiance_of(seen, pixel), clear);
    }
    let front = textureLoad(veil, min(vec2u(pixel), textureDimensions(veil) - 1u), 0);
    textureStore(picture, pixel, front + color * (1.0 - front.a));
}
