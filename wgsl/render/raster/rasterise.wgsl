// The compute rasteriser: projects one of the tessellator's triangles, and writes its depths or its visibility.
#import render/frame
#import render/raster/coverage
#import render/raster/depth_key
#import render/raster/phase
#import tess/types

@group(0) @binding(AT_VISIBILITY) var visibility: texture_storage_2d<rgba32float, write>;
@group(0) @binding(AT_VERTICES) var<storage, read> vertices: array<Vertex>;
@group(0) @binding(AT_INDICES) var<storage, read> indices: array<u32>;

// Pixels have their centres at whole numbers. Each vec3 has a component for every vertex.
struct ScreenTriangle {
    indices: vec3u,
    x: vec3f,
    y: vec3f,
    depths: vec3f,
    w: vec3f,   // of clip space
    low: vec2f, // the first and last pixels of its bounding box, within the viewport
    high: vec2f,
    width: f32, // the longer side of that box, before it is cut to the viewport
}

fn load_triangle(first_index: u32) -> vec3u {
    return vec3u(indices[first_index], indices[first_index + 1u], indices[first_index + 2u]);
}

// The columns are x, y, z and w.
fn to_clip_space(v: vec3u) -> mat4x3f {
    return transpose(mat3x4f(frame.clip_from_eye * vec4f(vertices[v.x].position, 1.0),
        frame.clip_from_eye * vec4f(vertices[v.y].position, 1.0), frame.clip_from_eye * vec4f(vertices[v.z].position, 1.0)));
}

fn to_screen(v: vec3u, clip: mat4x3f) -> ScreenTriangle {
    let w = clip[3];
    let x = (0.5 + 0.5 * clip[0] / w) * frame.size.x - 0.5;
    let y = (0.5 - 0.5 * clip[1] / w) * frame.size.y - 0.5;
    let low = vec2f(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - FRINGE;
    let high = vec2f(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + FRINGE;
    return ScreenTriangle(v, x, y, clip[2] / w, w, max(ceil(low), vec2f(0.0)), min(floor(high), frame.size - 1.0), max(high.x - low.x, high.y - low.y));
}

fn is_front_facing(t: ScreenTriangle) -> bool {
    return (t.x.y - t.x.x) * (t.y.z - t.y.x) < (t.x.z - t.x.x) * (t.y.y - t.y.x);
}

// Vertex.data in a form for interpolating.
struct Attributes {
    first: vec4f, // the first vertex's data, and the root patch
    to_second: vec3f,
    to_third: vec3f,
}

fn load_attributes(v: vec3u) -> Attributes {
    let first = vertices[v.x].data;
    return Attributes(vec4f(first, f32(vertices[v.x].root)), vertices[v.y].data - first, vertices[v.z].data - first);
}

// The weights are barycentric coordinates over w, for perspective-correct interpolation.
fn write_visibility(pixel: vec2u, a: Attributes, weights: vec3f) {
    let data = a.first.xyz + (a.to_second * weights.y + a.to_third * weights.z) / (weights.x + weights.y + weights.z);
    textureStore(visibility, pixel, vec4f(data, a.first.w));
}

// Rasterises one pixel in every `stride`, in x and in y, starting at an offset. Threads with different offsets share a triangle.
fn rasterise(t: ScreenTriangle, offset: vec2u, stride: vec2u) {
    var attributes: Attributes;
    if phase() == VISIBILITY_PHASE {
        attributes = load_attributes(t.indices);
    }
    // With y down, a front face has a negative area, so two of its vertices are swapped.
    let front = is_front_facing(t);
    let edges = edge_functions(select(t.x, t.x.xzy, front) - t.low.x, select(t.y, t.y.xzy, front) - t.low.y);
    let depths = select(t.depths, t.depths.xzy, front);
    for (var y = offset.y; f32(y) <= t.high.y - t.low.y; y += stride.y) {
        let span = row_span(edges, f32(y), t.high.x - t.low.x);
        for (var x = span.x + i32(offset.x); x <= span.y; x += i32(stride.x)) {
            let weights = barycentrics_at(edges, vec2f(f32(x), f32(y)));
            if weights.w > FRINGE * FRINGE {
                continue;
            }
            let key = depth_key(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = vec2u(t.low) + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            if phase() != VISIBILITY_PHASE {
                atomicMax(&depth_keys[at], key);
            } else {
                let hardware_key = hardware_depth_key(textureLoad(hardware_depth, pixel, 0));
                if atomicMax(&depth_keys[at], key | KEY_CLAIMED) == key && key > hardware_key {
                    write_visibility(pixel, attributes, max(select(weights.xyz, weights.xzy, front), vec3f(0.0)) / t.w);
                }
            }
        }
    }
}
