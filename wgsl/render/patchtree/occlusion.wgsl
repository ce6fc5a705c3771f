// Tests patches and triangles against the Hi-Z pyramids.
#import render/hiz/pyramid
#import render/patchtree/state
#import tess/view

// The previous frame only says what to put off, so this margin affects only speed.
const PREVIOUS_FRAME_NEARER = 1.01;

// Whether a box lies between the near and far planes. Only the first phase can draw what needs clipping.
fn needs_no_clipping(centre: vec3f, reach: vec3f) -> bool {
    let rows = transpose(tess_view.clip_from_eye);
    let inward = -reach;
    let box = Bounds(centre, centre, centre, inward);
    return reaches(box, rows[2]) && reaches(box, rows[3] - 1.001 * rows[2]);
}

// Bounds in normalised device coordinates.
struct ScreenBounds {
    low: vec2f,
    high: vec3f, // z is the nearest depth
    in_front: bool, // of the eye, without which the rest means nothing
}

fn no_screen_bounds() -> ScreenBounds {
    return ScreenBounds(vec2f(1e30), vec3f(-1e30), true);
}

fn with_point(b: ScreenBounds, clip: vec4f) -> ScreenBounds {
    let p = clip.xyz / clip.w;
    return ScreenBounds(min(b.low, p.xy), max(b.high, p), b.in_front && clip.w > 0.0);
}

// The first and last pixels that bounds may cover, within a viewport. The first is past the last if they miss it.
fn covered_pixels(b: ScreenBounds, size: vec2f) -> vec4f {
    let low = floor((0.5 + 0.5 * vec2f(b.low.x, -b.high.y)) * size - 0.5);
    let high = ceil((0.5 + 0.5 * vec2f(b.high.x, -b.low.y)) * size - 0.5);
    return vec4f(max(low, vec2f(0.0)), min(high, size - 1.0));
}

fn triangle_was_hidden(a: vec3f, b: vec3f, c: vec3f) -> bool {
    let low = min(a, min(b, c));
    let high = max(a, max(b, c));
    let m = run.previous_clip;
    let bounds = with_point(with_point(with_point(no_screen_bounds(), m * vec4f(a, 1.0)), m * vec4f(b, 1.0)), m * vec4f(c, 1.0));
    let pixels = covered_pixels(bounds, run.previous_size);
    if !(bounds.in_front && all(pixels.xy <= pixels.zw) && needs_no_clipping(0.5 * (low + high), 0.5 * (high - low))) {
        return false;
    }
    return hiz_occludes(FINAL_HIZ, run.hiz_columns, vec2u(pixels.xy), vec2u(pixels.zw), PREVIOUS_FRAME_NEARER * bounds.high.z);
}

// A box on more cells than this counts as visible.
const MAX_BOX_CELLS = 256u;
// A box is tested on cells this many levels finer than a triangle of its size would be.
const BOX_FINER_LEVELS = 2u;

// Whether a box may show in this thread's share of its cells. FINAL_HIZ is the previous frame's.
fn box_may_show(centre: vec3f, reach: vec3f, pyramid: u32, thread: u32, threads: u32) -> bool {
    let is_guess = pyramid == FINAL_HIZ;
    var m = tess_view.clip_from_eye;
    if is_guess {
        m = run.previous_clip;
    }
    let middle = m * vec4f(centre, 1.0);
    var bounds = no_screen_bounds();
    for (var i = 0u; i < 4u; i++) {
        let across = middle + m[0] * select(-reach.x, reach.x, i < 2u) + m[2] * select(-reach.z, reach.z, (i & 1u) == 0u);
        bounds = with_point(with_point(bounds, across + m[1] * reach.y), across - m[1] * reach.y);
    }
    let pixels = covered_pixels(bounds, select(tess_view.viewport, run.previous_size, is_guess));
    if !(bounds.in_front && all(pixels.xy <= pixels.zw) && needs_no_clipping(centre, reach)) {
        return true;
    }
    let cells = hiz_cells(vec2u(pixels.xy), vec2u(pixels.zw), BOX_FINER_LEVELS);
    let depth = bounds.high.z * select(OCCLUSION_MARGIN, PREVIOUS_FRAME_NEARER, is_guess);
    var shows = cells.count.x * cells.count.y > MAX_BOX_CELLS;
    for (var i = thread; !shows && i < cells.count.x * cells.count.y; i += threads) {
        let row = u32((f32(i) + 0.5) / f32(cells.count.x));
        shows = hiz_depth(pyramid, run.hiz_columns, cells, vec2u(i - row * cells.count.x, row)) <= depth;
    }
    return shows;
}
