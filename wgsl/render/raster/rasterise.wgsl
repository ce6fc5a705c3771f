// The compute rasteriser: projects one of the tessellator's triangles, and writes its depths or its visibility.
// With CUTOUT_KERNEL, the importing module defines passes_alpha_test.
#import render/frame
#import render/raster/coverage
#import render/raster/depth_key
#import render/raster/phase
#import render/patchtree/triangles

@group(0) @binding(AT_VISIBILITY) var visibility: texture_storage_2d<r32uint, write>;

// Pixels have their centres at whole numbers. Each vec3 has a component for every vertex.
struct ScreenTriangle {
    number: u32,
    x: vec3f,
    y: vec3f,
    depths: vec3f,
    low: vec2f, // the first and last pixels of its bounding box, within the viewport
    high: vec2f,
    width: f32, // the longer side of that box, before it is cut to the viewport
}

// The columns are x, y, z and w.
fn to_clip_space(corners: mat3x3f) -> mat4x3f {
    return transpose(mat3x4f(frame.clip_from_eye * vec4f(corners[0], 1.0), frame.clip_from_eye * vec4f(corners[1], 1.0), frame.clip_from_eye * vec4f(corners[2], 1.0)));
}

fn to_screen(number: u32, clip: mat4x3f) -> ScreenTriangle {
    let w = clip[3];
    let x = (0.5 + 0.5 * clip[0] / w) * frame.size.x - 0.5;
    let y = (0.5 - 0.5 * clip[1] / w) * frame.size.y - 0.5;
    let low = vec2f(min(x.x, min(x.y, x.z)), min(y.x, min(y.y, y.z))) - FRINGE;
    let high = vec2f(max(x.x, max(x.y, x.z)), max(y.x, max(y.y, y.z))) + FRINGE;
    return ScreenTriangle(number, x, y, clip[2] / w, max(ceil(low), vec2f(0.0)), min(floor(high), frame.size - 1.0), max(high.x - low.x, high.y - low.y));
}

fn is_front_facing(t: ScreenTriangle) -> bool {
    return (t.x.y - t.x.x) * (t.y.z - t.y.x) < (t.x.z - t.x.x) * (t.y.y - t.y.x);
}

// Rasterises one pixel in every `stride`, in x and in y, starting at an offset. Threads with different offsets share a triangle.
fn rasterise(t: ScreenTriangle, offset: vec2u, stride: vec2u) {
    // With y down, a front face has a negative area, so two of its vertices are swapped.
    let front = is_front_facing(t);
    let edges = edge_functions(select(t.x, t.x.xzy, front) - t.low.x, select(t.y, t.y.xzy, front) - t.low.y);
    let depths = select(t.depths, t.depths.xzy, front);
    for (var y = offset.y; f32(y) <= t.high.y - t.low.y; y += stride.y) {
        let span = row_span(edges, f32(y), t.high.x - t.low.x);
        for (var x = span.x + i32(offset.x); x <= span.y; x += i32(stride.x)) {
            let weights = barycentrics_at(edges, vec2f(f32(x), f32(y)));
            let key = depth_key(depths.x + dot(weights.yz, depths.yz - depths.x), weights.w < 0.0);
            let pixel = vec2u(t.low) + vec2u(u32(x), y);
            let at = pixel.y * u32(frame.size.x) + pixel.x;
            var covers = weights.w <= FRINGE * FRINGE;
#if CUTOUT_KERNEL
            covers = covers && (key | KEY_CLAIMED) > atomicLoad(&depth_keys[at]);
            if covers {
                let area = edges.origin.x + edges.origin.y + edges.origin.z;
                let by_x = edges.by_x / select(area, 1.0, area == 0.0);
                let by_y = edges.by_y / select(area, 1.0, area == 0.0);
                covers = passes_alpha_test(pixel, select(weights.xyz, weights.xzy, front), select(by_x, by_x.xzy, front), select(by_y, by_y.xzy, front));
            }
#endif
            if covers {
                if phase() != VISIBILITY_PHASE {
                    atomicMax(&depth_keys[at], key);
                } else {
                    let hardware_key = hardware_depth_key(textureLoad(hardware_depth, pixel, 0));
                    if atomicMax(&depth_keys[at], key | KEY_CLAIMED) == key && key > hardware_key {
                        textureStore(visibility, pixel, vec4u(t.number));
                    }
                }
            }
        }
    }
}
