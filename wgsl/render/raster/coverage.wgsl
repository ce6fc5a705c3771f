// Which pixels a triangle covers, by edge functions (Pineda 1988).
//
// The hardware snaps vertices to a subpixel grid and this does not. So that no gap opens where the two rasterisers' triangles meet,
// a triangle also covers a thin fringe around itself.

// In pixels. Snapping moves a vertex up to 0.71 of a grid step, and the rest is for rounding in the projection.
const FRINGE = 0.75 / SUBPIXELS + 0.004;
// How far below 0 a barycentric coordinate may be extrapolated into the fringe. Beside a sliver it would grow without bound.
const MAX_EXTRAPOLATION = 0.1;

// A triangle whose area is positive with y down, in pixels from the centre of some pixel.
// Each vector has a component for every vertex, or for the edge opposite that vertex.
struct EdgeFunctions {
    x: vec3f,
    y: vec3f,
    // Twice the area that a point makes with an edge is origin + by_x * x + by_y * y.
    origin: vec3f,
    by_x: vec3f,
    by_y: vec3f,
    length_squared: vec3f,
}

fn edge_functions(x: vec3f, y: vec3f) -> EdgeFunctions {
    let by_x = y.yzx - y.zxy;
    let by_y = x.zxy - x.yzx;
    return EdgeFunctions(x, y, x.yzx * y.zxy - y.yzx * x.zxy, by_x, by_y, max(by_x * by_x + by_y * by_y, vec3f(1e-20)));
}

// The first and last pixels of a row, from 0 to `last`, that may be in a triangle or its fringe.
fn row_span(e: EdgeFunctions, y: f32, last: f32) -> vec2i {
    let slope = select(e.by_x, vec3f(1e-9), abs(e.by_x) < vec3f(1e-9));
    let crossing = -(e.origin + e.by_y * y + FRINGE * sqrt(e.length_squared)) / slope;
    let low = select(vec3f(0.0), crossing, slope > vec3f(0.0));
    let high = select(vec3f(last), crossing, slope < vec3f(0.0));
    let ends = vec2f(ceil(clamp(max(low.x, max(low.y, low.z)), 0.0, last + 1.0)), floor(clamp(min(high.x, min(high.y, high.z)), -1.0, last)));
    return clamp(vec2i(ends), vec2i(0, -1), vec2i(8192)); // a NaN can convert to any integer; no texture is wider than this
}

// In xyz, a pixel's barycentric coordinates, or beside a sliver those of the triangle's nearest point.
// In w, the square of its distance from the triangle, or -1 inside.
fn barycentrics_at(e: EdgeFunctions, pixel: vec2f) -> vec4f {
    let areas = e.origin + e.by_x * pixel.x + e.by_y * pixel.y;
    let total = areas.x + areas.y + areas.z;
    if all(areas > vec3f(0.0)) {
        return vec4f(areas / total, -1.0);
    }
    // The nearest point of each edge, at t along it.
    let x = pixel.x - e.x.yzx;
    let y = pixel.y - e.y.yzx;
    let t = saturate((x * e.by_y - y * e.by_x) / e.length_squared);
    let off_x = x - t * e.by_y;
    let off_y = y + t * e.by_x;
    let distance_squared = off_x * off_x + off_y * off_y;
    var nearest = vec4f(0.0, 1.0 - t.x, t.x, distance_squared.x);
    nearest = select(nearest, vec4f(t.y, 0.0, 1.0 - t.y, distance_squared.y), distance_squared.y < nearest.w);
    nearest = select(nearest, vec4f(1.0 - t.z, t.z, 0.0, distance_squared.z), distance_squared.z < nearest.w);
    return select(nearest, vec4f(areas / total, nearest.w), total > 0.0 && all(areas > vec3f(-MAX_EXTRAPOLATION * total)));
}
