// Sift: a thread takes one triangle. It leaves it out if it is hidden, rasterises it if it is small,
// and otherwise lists it for the hardware.
//
// The first phase takes what the last frame's depths do not hide. That is only a guess, so the second tests the
// rest against what the first drew. The third writes the surface points of the small triangles that won their pixels.
// All are one kernel, so that each finds the same depths to the bit.
#import render/pyramid
#import render/raster
#import tess/types

struct Listed {
    indices: atomic<u32>,
    instances: u32,
    first_index: u32,
    unused: array<u32, 2>,
}

struct Lists {
    draws: array<Listed, 2>, // of the first two phases
    hidden: atomic<u32>,
}

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(14) var points: texture_storage_2d<rgba32float, write>;
@group(0) @binding(18) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(19) var<storage, read> indices: array<u32>;
@group(0) @binding(22) var<uniform> phase: vec4u;
@group(0) @binding(25) var<storage, read> offered: array<u32>; // the tessellator's draw
@group(0) @binding(26) var<storage, read_write> lists: Lists;
@group(0) @binding(27) var<storage, read_write> listed: array<u32>;

const NOTING = 2u;

fn list_triangle(v: vec3u) {
    let at = select(0u, atomicLoad(&lists.draws[0].indices), phase.x == 1u) + atomicAdd(&lists.draws[phase.x].indices, 3u);
    listed[at] = v.x;
    listed[at + 1u] = v.y;
    listed[at + 2u] = v.z;
}

fn note_point(pixel: vec2u, v: vec3u, weights: vec3f) {
    let a = vertices[v.x];
    let data = a.data + ((vertices[v.y].data - a.data) * weights.y + (vertices[v.z].data - a.data) * weights.z) / (weights.x + weights.y + weights.z);
    textureStore(points, pixel, vec4f(data, f32(a.root)));
}

fn fill(o: Outline, low: vec2u, high: vec2u, v: vec3u, depths: vec3f, w: vec3f) {
    for (var y = 0u; y <= high.y - low.y; y++) {
        let span = span_of(o, f32(y), f32(high.x - low.x));
        for (var x = span.x; x <= span.y; x++) {
            let weights = weights_at(o, vec2f(f32(x), f32(y)));
            if weights.w > FRINGE * FRINGE {
                continue;
            }
            let key = key_of(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = low + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            if phase.x != NOTING {
                atomicMax(&nearest[at], key);
            } else if atomicLoad(&nearest[at]) == key && key > bitcast<u32>(textureLoad(drawn_depths, pixel, 0)) {
                if atomicOr(&nearest[at], NOTED) == key {
                    note_point(pixel, v, weights.xyz / w);
                }
            }
        }
    }
}

// Whether this phase takes a triangle that lies within some pixels, and no nearer than a depth.
fn is_due(low: vec2u, high: vec2u, depth: f32) -> bool {
    // The camera has moved since the last frame, so that one must hide it by a margin.
    if frame.occludes == 0u || !is_covered(LAST_FRAME, low, high, max(depth_of(0.92 * ahead_of(depth)), 1.002 * depth)) {
        return phase.x != 1u;
    }
    let hidden = phase.x == 0u || is_covered(THIS_FRAME, low, high, 1.002 * depth);
    if hidden && phase.x == 1u {
        atomicAdd(&lists.hidden, 1u);
    }
    return !hidden;
}

fn sift_triangle(v: vec3u) {
    let corners = transpose(mat3x4f(frame.clip_from_eye * vec4f(vertices[v.x].position, 1.0),
        frame.clip_from_eye * vec4f(vertices[v.y].position, 1.0), frame.clip_from_eye * vec4f(vertices[v.z].position, 1.0)));
    let w = corners[3];
    if all(corners[0] > w) || all(corners[0] < -w) || all(corners[1] > w) || all(corners[1] < -w) || all(corners[2] > w) {
        return;
    }
    var large = phase.x == 0u; // a triangle that needs clipping has no shape on screen yet
    if all(corners[2] <= w) && all(corners[2] >= vec3f(0.0)) && all(w > vec3f(0.0)) {
        // Pixels have their centres at whole numbers here.
        let x = (0.5 + 0.5 * corners[0] / w) * frame.size.x - 0.5;
        let y = (0.5 - 0.5 * corners[1] / w) * frame.size.y - 0.5;
        let depths = corners[2] / w;
        let least = vec2f(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - FRINGE;
        let most = vec2f(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + FRINGE;
        let low = max(ceil(least), vec2f(0.0));
        let high = min(floor(most), frame.size - 1.0);
        if !all(low <= high) || !is_due(vec2u(low), vec2u(high), max(depths.x, max(depths.y, depths.z))) {
            return;
        }
        large = any(most - least > vec2f(frame.small_px));
        let front = (x.y - x.x) * (y.z - y.x) < (x.z - x.x) * (y.y - y.x);
        if !large && (front || frame.either_side != 0u) {
            fill(outline_of(select(x, x.xzy, front) - low.x, select(y, y.xzy, front) - low.y), vec2u(low), vec2u(high),
                select(v, v.xzy, front), select(depths, depths.xzy, front), select(w, w.xzy, front));
        }
    }
    if large && phase.x != NOTING {
        list_triangle(v);
    }
}

@compute @workgroup_size(64)
fn sift(@builtin(global_invocation_id) id: vec3u) {
    if id.x == 0u && phase.x != NOTING {
        lists.draws[phase.x].instances = 1u;
        lists.draws[phase.x].first_index = select(0u, atomicLoad(&lists.draws[0].indices), phase.x == 1u);
    }
    for (var i = 3u * id.x; i < offered[0]; i += 3u * 64u * 65535u) {
        sift_triangle(vec3u(indices[i], indices[i + 1u], indices[i + 2u]));
    }
}
