// Horizon-based ambient occlusion (Bavoil et al. 2008): the share of a cosine-weighted sky that is above the horizons.
#import render/shade/occlusion_texel

// The search reaches the smaller of two radii.
struct OcclusionRadius {
    pixels: f32,
    metres: f32,
    unused: vec2u,
}

@group(0) @binding(AT_OCCLUSION_RADIUS) var<uniform> occlusion_radius: OcclusionRadius;
@group(0) @binding(AT_DEPTH_BUFFER) var depth_buffer: texture_2d<u32>;
@group(0) @binding(AT_OCCLUSION_OUT) var occlusion_out: texture_storage_2d<r32uint, write>;

const DIRECTIONS = 4u; // a quarter turn apart
const STEPS = 4u;
const QUARTER_TURN = 1.5707963;
const FIRST_STEP_PX = 1.5;  // so that a sample never rounds to the pixel itself
const HORIZON_BIAS = 0.12;  // a sine; lower horizons are the facets of a smooth surface
const SKY_DEPTH = 1e12;     // metres

fn position_of_pixel(pixel: vec2i) -> vec3f {
    let depth = select(0.0, bitcast<f32>(textureLoad(depth_buffer, pixel, 0).x), all(pixel >= vec2i(0)) && all(pixel < vec2i(frame.size)));
    return position_at(vec2f(pixel) + 0.5, select(min(view_depth_of(depth), SKY_DEPTH), SKY_DEPTH, depth == 0.0));
}

// Of a forward and a backward difference, the longer may cross a silhouette.
fn shorter_difference(a: vec3f, b: vec3f) -> vec3f {
    return normalize(select(a, b, dot(b, b) < dot(a, a)));
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn estimate_occlusion(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy) * 2;
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let position = position_of_pixel(pixel);
    // The last term keeps the normal defined where the two tangents are parallel.
    let normal = normalize(cross(
        shorter_difference(position_of_pixel(pixel + vec2i(0, 1)) - position, position - position_of_pixel(pixel - vec2i(0, 1))),
        shorter_difference(position_of_pixel(pixel + vec2i(1, 0)) - position, position - position_of_pixel(pixel - vec2i(1, 0)))) - ray_direction(position) * 1e-6);
    let radius_px = min(occlusion_radius.pixels, occlusion_radius.metres / pixel_size_at(position));
    let radius = radius_px * pixel_size_at(position);

    // Interleaved sampling: each texel of a 4x4 block has its own rotation and offset of the steps, and the blur averages the block.
    let in_block = (id.xy + frame.first_pixel / 2u) % 4u;
    let rotation = (f32(in_block.x + 4u * in_block.y) + 0.5) / 16.0;
    let jitter = (f32((in_block.y + 2u * in_block.x) % 4u) + 0.5) / 4.0;
    var direction = vec2f(cos(rotation * QUARTER_TURN), sin(rotation * QUARTER_TURN));
    var occluded = 0.0;
    let is_sky = dot(position, frame.forward) > 0.1 * SKY_DEPTH;
    for (var i = 0u; i < select(DIRECTIONS, 0u, is_sky); i++) {
        var horizon = 0.0;
        for (var j = 0u; j < STEPS; j++) {
            let along = (f32(j) + jitter) / f32(STEPS); // squared below, so that samples crowd near the pixel
            let offset = position_of_pixel(pixel + vec2i(round(direction * (FIRST_STEP_PX + radius_px * along * along)))) - position;
            let sine = saturate((dot(normal, normalize(offset)) - HORIZON_BIAS) / (1.0 - HORIZON_BIAS));
            horizon = max(horizon, sine * saturate(2.0 - length(offset) / radius)); // an occluder fades out by twice the radius
        }
        // The exact share is the sine squared. The power of 1.5 makes up for the occluders that the screen does not show.
        occluded += horizon * sqrt(horizon);
        direction = vec2f(-direction.y, direction.x);
    }
    textureStore(occlusion_out, id.xy, vec4u(pack_occlusion(1.0 - occluded / f32(DIRECTIONS), occlusion_depth(dot(position, frame.forward)))));
}
