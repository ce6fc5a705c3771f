// Lights a round of the G-buffer. It reads no terrain, mesh or material.
#import render/shade/batches
#import render/shade/lighting
#import render/shade/output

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
// In x. It is storage because this kernel has no uniform buffer to spare: see docs/platforms.md.
@group(0) @binding(AT_ROUND) var<storage, read> round_number: vec4u;
@group(0) @binding(AT_GBUFFER_GEOMETRY) var gbuffer_geometry: texture_2d<u32>;
@group(0) @binding(AT_GBUFFER_MATERIAL) var gbuffer_material: texture_2d<u32>;

// Patches have albedos in this range, so that none is black or saturates in the sun.
const PATCH_ALBEDO_MIN = 0.05;
const PATCH_ALBEDO_RANGE = 0.6;

@compute @workgroup_size(TILE_PIXELS)
fn light_pixels(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let texel = gbuffer_texel(workgroup.xy, thread);
    let geometry = textureLoad(gbuffer_geometry, texel, 0);
    if geometry.w == 0u {
        return;
    }
    let pixel = batched_pixel(round_number.x, workgroup.xy, thread);
    let view_depth = bitcast<f32>(geometry.w);
    var s = unpack_gbuffer(GBufferTexels(geometry, textureLoad(gbuffer_material, texel, 0)), position_at(vec2f(pixel) + 0.5, view_depth));
    let info = load_triangle_info(triangle_info, pixel);
    if overlay.patches != 0u {
        s.albedo = PATCH_ALBEDO_MIN + PATCH_ALBEDO_RANGE * patch_color(info);
        s.metallic = 0.0;
    }
    let from_line = distance_to_edge(info) - 0.5 * overlay.wire_thickness;
    let uncovered = select(1.0, saturate(0.5 + from_line / max(overlay.wire_smoothing, 1e-3)), overlay.wireframe != 0u);
    store_pixel(pixel, mix(vec4f(overlay.wire_color, 1.0), shade_sample(s, pixel), uncovered), view_depth);
}
