// One of the tessellator's triangles in the window, and its pixels.
#import render/phase
#import render/raster
#import tess/types

@group(0) @binding(13) var drawn_depths: texture_depth_2d;
@group(0) @binding(14) var points: texture_storage_2d<rgba32float, write>;
@group(0) @binding(18) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(19) var<storage, read> indices: array<u32>;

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

// A triangle's points: its first corner's data and root, and how the data changes toward the others.
struct CornerData {
    first: vec4f,
    to_second: vec3f,
    to_third: vec3f,
}

fn corner_data(v: vec3u) -> CornerData {
    let first = vertices[v.x].data;
    return CornerData(vec4f(first, f32(vertices[v.x].root)), vertices[v.y].data - first, vertices[v.z].data - first);
}

fn note_point(pixel: vec2u, c: CornerData, weights: vec3f) {
    let data = c.first.xyz + (c.to_second * weights.y + c.to_third * weights.z) / (weights.x + weights.y + weights.z);
    textureStore(points, pixel, vec4f(data, c.first.w));
}

// Draws one pixel in every `step`, along x and along y, from some offset.
fn fill(p: Projected, offset: vec2u, step: vec2u) {
    var corners: CornerData;
    if phase() == NOTING {
        corners = corner_data(p.v);
    }
    let front = is_front(p);
    let o = outline_of(select(p.x, p.x.xzy, front) - p.low.x, select(p.y, p.y.xzy, front) - p.low.y);
    let depths = select(p.depths, p.depths.xzy, front);
    for (var y = offset.y; f32(y) <= p.high.y - p.low.y; y += step.y) {
        let span = span_of(o, f32(y), p.high.x - p.low.x);
        for (var x = span.x + i32(offset.x); x <= span.y; x += i32(step.x)) {
            let weights = weights_at(o, vec2f(f32(x), f32(y)));
            if weights.w > FRINGE * FRINGE {
                continue;
            }
            let key = key_of(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = vec2u(p.low) + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            if phase() != NOTING {
                atomicMax(&nearest[at], key);
            } else {
                let drawn = key_of_drawn(textureLoad(drawn_depths, pixel, 0));
                if atomicMax(&nearest[at], key | NOTED) == key && key > drawn {
                    note_point(pixel, corners, max(select(weights.xyz, weights.xzy, front), vec3f(0.0)) / p.w);
                }
            }
        }
    }
}
