// Smooths the stairs of edges in the lit picture, whatever made them: outlines, creases or the silhouettes of parallax.
// It follows an edge to its ends to find its slope, after FXAA (Lottes 2009). Texture has only short edges, and stays sharp.
#import render/frame

@group(0) @binding(21) var picture: texture_2d<f32>;

fn load_picture(pixel: vec2i) -> vec4f {
    return textureLoad(picture, clamp(pixel, vec2i(0), vec2i(frame.size) - 1), 0);
}

// Roughly as a screen shows it, with coverage counted too.
fn brightness(pixel: vec2i) -> f32 {
    let color = load_picture(pixel);
    let y = max(dot(color.rgb, vec3f(0.45, 0.45, 0.1)) * frame.exposure, 0.0);
    return sqrt(y / (y + 0.5)) + color.a;
}

const LEAST_CONTRAST = 0.02;
const EDGE_STEPS = 8; // which grow, and reach 20 pixels

// The way to the neighbour across an edge, and the share of the pixel that is the neighbour's colour.
fn edge_blend(pixel: vec2i) -> vec3f {
    let here = brightness(pixel);
    let around = vec4f(brightness(pixel - vec2i(1, 0)), brightness(pixel + vec2i(1, 0)), brightness(pixel - vec2i(0, 1)), brightness(pixel + vec2i(0, 1)));
    let corners = vec4f(brightness(pixel - 1), brightness(pixel + vec2i(1, -1)), brightness(pixel + vec2i(-1, 1)), brightness(pixel + 1));
    let bend_x = 2.0 * abs(around.x + around.y - 2.0 * here) + abs(corners.x + corners.y - 2.0 * around.z) + abs(corners.z + corners.w - 2.0 * around.w);
    let bend_y = 2.0 * abs(around.z + around.w - 2.0 * here) + abs(corners.x + corners.z - 2.0 * around.x) + abs(corners.y + corners.w - 2.0 * around.y);
    let level = bend_y >= bend_x;
    let sides = select(around.xy, around.zw, level) - here;
    let onward = abs(sides.y) >= abs(sides.x);
    let contrast = select(sides.x, sides.y, onward);
    let across = select(vec2i(1, 0), vec2i(0, 1), level) * select(-1, 1, onward);
    let along = abs(across.yx);

    // Both ways along the edge, until the mean of its two sides changes.
    var reach = vec2i(0);
    var change = vec2f(0.0);
    for (var i = 0; i < select(0, EDGE_STEPS, abs(contrast) > LEAST_CONTRAST); i++) {
        let going = abs(change) < vec2f(0.25 * abs(contrast));
        if !any(going) {
            break;
        }
        reach += select(vec2i(0), vec2i(1 + i / 2), going);
        let back = pixel - along * reach.x;
        let forth = pixel + along * reach.y;
        change = 0.5 * (vec2f(brightness(back) + brightness(back + across), brightness(forth) + brightness(forth + across)) - contrast) - here;
    }
    // The nearer end is a step of the stair if there the other side's colour has crossed over to this one.
    let ends = vec2f(reach) - 0.5;
    let steps = select(change.y, change.x, ends.x < ends.y) * contrast > 0.0;
    let slanted = select(0.0, 0.5 - min(ends.x, ends.y) / (ends.x + ends.y), steps && reach.x > 0);
    // A diagonal's steps are one pixel long, and show as a pixel that has the other colour on two sides that meet.
    let beside = (select(around.zw, around.xy, level) - here) / contrast;
    let diagonal = abs(contrast) > 2.0 * LEAST_CONTRAST && max(beside.x, beside.y) > 0.6 && abs(min(beside.x, beside.y)) < 0.25
        && abs(select(sides.y, sides.x, onward)) < 0.25 * abs(contrast);
    return vec3f(vec2f(across), max(slanted, select(0.0, 0.2, diagonal)));
}
