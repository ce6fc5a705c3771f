// Sift: a thread takes one triangle. It leaves it out if it is hidden, and rasterises it if it is tiny.
// Otherwise it lists it: for teams of threads if it is small, or else for the hardware.
//
// The first phase takes what the last frame's depths do not hide. That is only a guess, so the second tests the
// rest against what the first drew. The third writes the surface points of the triangles that won their pixels.
// The phases share their kernels, so that each finds the same depths to the bit.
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
    shared_out: array<atomic<u32>, 2>, // triangles for teams, likewise
}

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(14) var points: texture_storage_2d<rgba32float, write>;
@group(0) @binding(18) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(19) var<storage, read> indices: array<u32>;
@group(0) @binding(22) var<uniform> phase: vec4u;
@group(0) @binding(25) var<storage, read> offered: array<u32>; // the tessellator's draw
@group(0) @binding(26) var<storage, read_write> lists: Lists;
@group(0) @binding(27) var<storage, read_write> listed: array<u32>; // indices for the hardware, and from the end the teams' triangles

const NOTING = 2u;
const TINY_PX = 8.0;
const TEAM_SIDE = 4u;

// A triangle in the window. Pixels have their centres at whole numbers.
struct Projected {
    v: vec3u,
    x: vec3f,
    y: vec3f,
    depths: vec3f,
    w: vec3f,
    low: vec2f, // the pixels that it may cover
    high: vec2f,
    across: f32,
}

// Rows of x, y, z and w.
fn clip_corners(v: vec3u) -> mat4x3f {
    return transpose(mat3x4f(frame.clip_from_eye * vec4f(vertices[v.x].position, 1.0),
        frame.clip_from_eye * vec4f(vertices[v.y].position, 1.0), frame.clip_from_eye * vec4f(vertices[v.z].position, 1.0)));
}

fn project(v: vec3u, corners: mat4x3f) -> Projected {
    let w = corners[3];
    let x = (0.5 + 0.5 * corners[0] / w) * frame.size.x - 0.5;
    let y = (0.5 - 0.5 * corners[1] / w) * frame.size.y - 0.5;
    let least = vec2f(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - FRINGE;
    let most = vec2f(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + FRINGE;
    return Projected(v, x, y, corners[2] / w, w, max(ceil(least), vec2f(0.0)), min(floor(most), frame.size - 1.0), max(most.x - least.x, most.y - least.y));
}

fn is_front(p: Projected) -> bool {
    return (p.x.y - p.x.x) * (p.y.z - p.y.x) < (p.x.z - p.x.x) * (p.y.y - p.y.x);
}

fn triangle_at(first: u32) -> vec3u {
    return vec3u(indices[first], indices[first + 1u], indices[first + 2u]);
}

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

// Draws one in every `step` rows, and one in every `step` pixels of each, from some offset.
fn fill(p: Projected, offset: vec2u, step: u32) {
    let front = is_front(p);
    let o = outline_of(select(p.x, p.x.xzy, front) - p.low.x, select(p.y, p.y.xzy, front) - p.low.y);
    let depths = select(p.depths, p.depths.xzy, front);
    for (var y = offset.y; f32(y) <= p.high.y - p.low.y; y += step) {
        let span = span_of(o, f32(y), p.high.x - p.low.x);
        for (var x = span.x + i32(offset.x); x <= span.y; x += i32(step)) {
            let weights = weights_at(o, vec2f(f32(x), f32(y)));
            if weights.w > FRINGE * FRINGE {
                continue;
            }
            let key = key_of(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = vec2u(p.low) + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            if phase.x != NOTING {
                atomicMax(&nearest[at], key);
            } else if key > bitcast<u32>(textureLoad(drawn_depths, pixel, 0)) && atomicLoad(&nearest[at]) == key {
                if atomicOr(&nearest[at], NOTED) == key {
                    note_point(pixel, p.v, max(select(weights.xyz, weights.xzy, front), vec3f(0.0)) / p.w);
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

fn sift_triangle(first: u32) {
    let v = triangle_at(first);
    let corners = clip_corners(v);
    let w = corners[3];
    if all(corners[0] > w) || all(corners[0] < -w) || all(corners[1] > w) || all(corners[1] < -w) || all(corners[2] > w) {
        return;
    }
    var large = phase.x == 0u; // a triangle that needs clipping has no shape on screen yet
    if all(corners[2] <= w) && all(corners[2] >= vec3f(0.0)) && all(w > vec3f(0.0)) {
        let p = project(v, corners);
        if !all(p.low <= p.high) {
            if phase.x == 1u { atomicAdd(&lists.hidden, 1u); } // it is left out all the same
            return;
        }
        large = p.across > frame.small_px;
        let closest = mix(max(p.depths.x, max(p.depths.y, p.depths.z)), min(p.depths.x, min(p.depths.y, p.depths.z)), -2.0 * OVERREACH);
        // Beside the compute rasteriser, the hardware has too little to do for a second pass to pay.
        if large && frame.small_px > 0.0 {
            large = phase.x == 0u;
        } else if !is_due(vec2u(p.low), vec2u(p.high), closest) {
            return;
        }
        if p.across <= frame.small_px && (is_front(p) || frame.either_side != 0u) {
            if p.across <= TINY_PX {
                fill(p, vec2u(0u), 1u);
            } else if phase.x != NOTING {
                let before = select(0u, atomicLoad(&lists.shared_out[0]), phase.x == 1u);
                listed[arrayLength(&listed) - 1u - before - atomicAdd(&lists.shared_out[phase.x], 1u)] = first;
            }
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
        sift_triangle(i);
    }
}

@compute @workgroup_size(64)
fn fill_in_teams(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let team = TEAM_SIDE * TEAM_SIDE;
    let early = atomicLoad(&lists.shared_out[0]);
    let end = early + atomicLoad(&lists.shared_out[1]);
    for (var i = select(0u, early, phase.x == 1u) + id.x / team; i < end; i += groups.x * 64u / team) {
        let v = triangle_at(listed[arrayLength(&listed) - 1u - i]);
        fill(project(v, clip_corners(v)), vec2u(id.x, id.x / TEAM_SIDE) % TEAM_SIDE, TEAM_SIDE);
    }
}
