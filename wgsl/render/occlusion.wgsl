// Ambient occlusion from the depth buffer, at half resolution: the share of a cosine-weighted sky that is left above
// the horizons in four directions (Bavoil et al. 2008). A texel holds that and its distance ahead of the eye.
#import render/frame

@group(0) @binding(12) var rough_occlusion: texture_2d<u32>;
@group(0) @binding(13) var depths: texture_2d<u32>;
@group(0) @binding(16) var occlusion_out: texture_storage_2d<rg32uint, write>;

const DIRECTIONS = 4u;
const STEPS = 4u;
const LEAST_HORIZON = 0.12; // as a sine; under it are the facets of a smooth surface

// The sky counts as very far away.
fn point_at(pixel: vec2i) -> vec3f {
    let depth = select(0.0, bitcast<f32>(textureLoad(depths, pixel, 0).x), all(pixel >= vec2i(0)) && all(pixel < vec2i(frame.size)));
    return position_at(vec2f(pixel) + 0.5, select(min(ahead_of(depth), 1e12), 1e12, depth == 0.0));
}

fn shorter(a: vec3f, b: vec3f) -> vec3f {
    return normalize(select(a, b, dot(b, b) < dot(a, a)));
}

@compute @workgroup_size(8, 8)
fn gather(@builtin(global_invocation_id) id: vec3u) {
    let pixel = vec2i(id.xy) * 2;
    if any(vec2f(pixel) >= frame.size) {
        return;
    }
    let here = point_at(pixel);
    let normal = normalize(cross(shorter(point_at(pixel + vec2i(0, 1)) - here, here - point_at(pixel - vec2i(0, 1))),
        shorter(point_at(pixel + vec2i(1, 0)) - here, here - point_at(pixel - vec2i(1, 0)))) - ray_to(here) * 1e-6);
    let reach = min(frame.occlusion_px, frame.occlusion_metres / pixel_at(here));
    let metres = reach * pixel_at(here);

    // Each texel of a 4x4 block turns the directions and moves the steps differently, and smoothing takes the block's mean.
    let place = (id.xy + frame.first_pixel / 2u) % 4u;
    let turn = (f32(place.x + 4u * place.y) + 0.5) / 16.0;
    let start = (f32((place.y + 2u * place.x) % 4u) + 0.5) / 4.0;
    var way = vec2f(cos(turn * 1.5707963), sin(turn * 1.5707963));
    var hidden = 0.0;
    for (var i = 0u; i < select(DIRECTIONS, 0u, dot(here, frame.forward) > 1e11); i++) {
        var horizon = 0.0;
        for (var j = 0u; j < STEPS; j++) {
            let along = (f32(j) + start) / f32(STEPS);
            let offset = point_at(pixel + vec2i(round(way * (1.5 + reach * along * along)))) - here;
            let sine = saturate((dot(normal, normalize(offset)) - LEAST_HORIZON) / (1.0 - LEAST_HORIZON));
            horizon = max(horizon, sine * saturate(2.0 - length(offset) / metres));
        }
        // A hidden band's share is its sine squared, but the screen shows too little of what is there.
        hidden += horizon * sqrt(horizon);
        way = vec2f(-way.y, way.x);
    }
    textureStore(occlusion_out, id.xy, bitcast<vec4u>(vec4f(1.0 - hidden / f32(DIRECTIONS), dot(here, frame.forward), 0.0, 0.0)));
}

@compute @workgroup_size(8, 8)
fn smooth_out(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(rough_occlusion);
    if any(id.xy >= size) {
        return;
    }
    let ahead = bitcast<f32>(textureLoad(rough_occlusion, id.xy, 0).y);
    let tolerance = 40.0 * pixel_at(frame.forward * ahead);
    var sum = vec2f(0.0);
    for (var i = 0; i < 16; i++) {
        let texel = bitcast<vec2f>(textureLoad(rough_occlusion, clamp(vec2i(id.xy) + vec2i(i % 4, i / 4) - 1, vec2i(0), vec2i(size) - 1), 0).xy);
        sum += vec2f(texel.x, 1.0) * saturate(1.0 - abs(texel.y - ahead) / tolerance);
    }
    textureStore(occlusion_out, id.xy, bitcast<vec4u>(vec4f(sum.x / sum.y, ahead, 0.0, 0.0)));
}
