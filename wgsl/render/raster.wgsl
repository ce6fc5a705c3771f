// The compute rasteriser, for small triangles, on which hardware wastes most of its work.
//
// It keeps the nearest depth at each pixel as a key, which orders like the depth's bits. Hardware rounds vertices to a
// grid and this does not, so a triangle also claims a thin fringe. The fringe's key is pushed back: it only fills gaps.
#import render/frame

@group(0) @binding(23) var<storage, read_write> nearest: array<atomic<u32>>;

const FRINGE = 0.75 / GRID + 0.004; // pixels: more than that grid and rounding move a vertex
const PUSH = 16384u;   // steps of a float: a thousandth or two of the depth
const OVERREACH = 0.1; // how far below 0 a weight may go in the fringe

// Depths are under 2, which leaves a key two bits to spare.
const INSIDE = 2u; // and not in the fringe
const NOTED = 1u;  // its triangle has written the pixel's point

fn key_of(depth: f32, inside: bool) -> u32 {
    let bits = bitcast<u32>(clamp(depth, 1e-30, 1.5));
    return select((bits - PUSH) << 2u, (bits << 2u) | INSIDE, inside);
}

// Of a depth that the hardware drew.
fn key_of_drawn(depth: f32) -> u32 {
    return bitcast<u32>(depth) << 2u;
}

fn depth_of_key(key: u32) -> f32 {
    return bitcast<f32>((key >> 2u) + select(PUSH, 0u, (key & INSIDE) != 0u));
}

// A triangle whose area is positive with y down, measured from the centre of some pixel.
// Each vector has a part for every corner, or for the edge that is opposite to it.
struct Outline {
    x: vec3f,
    y: vec3f,
    // Twice the area that a point makes with an edge is origin + by_x * x + by_y * y.
    origin: vec3f,
    by_x: vec3f,
    by_y: vec3f,
    squared: vec3f, // lengths
}

fn outline_of(x: vec3f, y: vec3f) -> Outline {
    let by_x = y.yzx - y.zxy;
    let by_y = x.zxy - x.yzx;
    return Outline(x, y, x.yzx * y.zxy - y.yzx * x.zxy, by_x, by_y, max(by_x * by_x + by_y * by_y, vec3f(1e-20)));
}

// The first and last pixels of a row that may be in a triangle or its fringe.
fn span_of(o: Outline, y: f32, last: f32) -> vec2i {
    let slope = select(o.by_x, vec3f(1e-9), abs(o.by_x) < vec3f(1e-9));
    let crossing = -(o.origin + o.by_y * y + FRINGE * sqrt(o.squared)) / slope;
    let low = select(vec3f(0.0), crossing, slope > vec3f(0.0));
    let high = select(vec3f(last), crossing, slope < vec3f(0.0));
    let ends = vec2f(ceil(clamp(max(low.x, max(low.y, low.z)), 0.0, last + 1.0)), floor(clamp(min(high.x, min(high.y, high.z)), -1.0, last)));
    return clamp(vec2i(ends), vec2i(0, -1), vec2i(8192)); // a NaN can become any integer
}

// The corners' weights at a pixel, and the square of its distance from the triangle; -1 inside.
// Beside a sliver, they are those of the nearest point.
fn weights_at(o: Outline, pixel: vec2f) -> vec4f {
    let areas = o.origin + o.by_x * pixel.x + o.by_y * pixel.y;
    let whole = areas.x + areas.y + areas.z;
    if all(areas > vec3f(0.0)) {
        return vec4f(areas / whole, -1.0);
    }
    let x = pixel.x - o.x.yzx;
    let y = pixel.y - o.y.yzx;
    let t = saturate((x * o.by_y - y * o.by_x) / o.squared);
    let off_x = x - t * o.by_y;
    let off_y = y + t * o.by_x;
    let away = off_x * off_x + off_y * off_y;
    var best = vec4f(0.0, 1.0 - t.x, t.x, away.x);
    best = select(best, vec4f(t.y, 0.0, 1.0 - t.y, away.y), away.y < best.w);
    best = select(best, vec4f(1.0 - t.z, t.z, 0.0, away.z), away.z < best.w);
    return select(best, vec4f(areas / whole, best.w), whole > 0.0 && all(areas > vec3f(-OVERREACH * whole)));
}
