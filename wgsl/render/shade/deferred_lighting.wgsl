// Lights a band of the G-buffer, and composites it under the blended layers in front. It reads no terrain, mesh or material.
#import render/shade/band
#import render/shade/background
#import render/shade/lighting
#import render/visibility/triangle_info

// What the wireframe and patches views add.
struct TriangleOverlay {
    wire_color: vec3f,
    wire_thickness: f32, // in pixels
    wire_smoothing: f32, // the width of a line's soft edge, in pixels
    wireframe: u32,
    patches: u32,
    unused: u32,
}

@group(0) @binding(AT_OVERLAY) var<uniform> overlay: TriangleOverlay;
@group(0) @binding(AT_TRIANGLE_INFO) var triangle_info: texture_2d<u32>;
@group(0) @binding(AT_GBUFFER_GEOMETRY) var gbuffer_geometry: texture_2d<u32>;
@group(0) @binding(AT_GBUFFER_MATERIAL) var gbuffer_material: texture_2d<u32>;
@group(0) @binding(AT_IN_FRONT) var in_front: texture_2d<f32>; // a placeholder of one texel if nothing is blended
@group(0) @binding(AT_RADIANCE_OUT) var radiance_out: texture_storage_2d<rgba16float, write>;

// Patches have albedos in this range, so that none is black or saturates in the sun.
const PATCH_ALBEDO_MIN = 0.05;
const PATCH_ALBEDO_RANGE = 0.6;

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn light_pixels(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy + vec2u(0u, band.first_row));
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let centre = vec2f(pixel) + 0.5;
    let geometry = textureLoad(gbuffer_geometry, vec2u(pixel) % textureDimensions(gbuffer_geometry), 0);
    var color = vec4f(0.0);
    // These loops run once or not at all. A software adapter would run both sides of an `if`.
    for (var i = 0u; i < select(0u, band.with_background, geometry.w == 0u); i++) {
        color = background_at(centre);
    }
    for (var i = 0u; i < u32(geometry.w != 0u); i++) {
        var s = unpack_gbuffer(GBufferTexels(geometry, textureLoad(gbuffer_material, id.xy, 0)), position_at(centre, bitcast<f32>(geometry.w)));
        let info = load_triangle_info(triangle_info, pixel);
        if overlay.patches != 0u {
            s.albedo = PATCH_ALBEDO_MIN + PATCH_ALBEDO_RANGE * patch_color(info);
            s.metallic = 0.0;
        }
        let from_line = distance_to_edge(info) - 0.5 * overlay.wire_thickness;
        let uncovered = select(1.0, saturate(0.5 + from_line / max(overlay.wire_smoothing, 1e-3)), overlay.wireframe != 0u);
        color = mix(vec4f(overlay.wire_color, 1.0), shade_sample(s, pixel), uncovered);
    }
    let front = textureLoad(in_front, min(vec2u(pixel), textureDimensions(in_front) - 1u), 0);
    textureStore(radiance_out, pixel, front + color * (1.0 - front.a));
}
