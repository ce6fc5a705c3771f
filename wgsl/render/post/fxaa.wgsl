// Antialiasing after FXAA (Lottes 2009): it follows an edge in the image to its ends to find its slope.
// It treats silhouettes, creases and the outlines of parallax alike. Texture has only short edges, and stays sharp.
#import gpuscene/environment/resources
#import render/frame

@group(0) @binding(AT_RADIANCE_IN) var radiance_in: texture_2d<f32>;

fn load_radiance(pixel: vec2i) -> vec4f {
    return textureLoad(radiance_in, clamp(pixel, vec2i(0), vec2i(frame.size) - 1), 0);
}

// A cheap stand-in for the displayed brightness: Reinhard's curve and a gamma of 2. Red weighs as much as green, so that edges
// between them are found, and coverage is added, so that a transparent picture's outline is an edge.
fn luma(pixel: vec2i) -> f32 {
    let color = load_radiance(pixel);
    let y = max(dot(color.rgb, vec3f(0.45, 0.45, 0.1)) * environment.exposure, 0.0);
    return sqrt(y / (y + 0.5)) + color.a;
}

const MIN_CONTRAST = 0.02; // in luma, of an edge
const EDGE_STEPS = 8;      // of the search, which lengthen and reach 20 pixels
const EDGE_END = 0.25;     // the change of luma, as a share of the contrast, at which an edge ends
// On an edge at 45 degrees, a neighbour along the edge has at least this share of the contrast, and the pixel is blended by so much. Both were chosen by eye.
const DIAGONAL_MATCH = 0.6;
const DIAGONAL_BLEND = 0.2;

// In xy, the offset to the neighbour across an edge. In z, how much of that neighbour's colour to blend in.
fn fxaa_blend(pixel: vec2i) -> vec3f {
    let centre = luma(pixel);
    let sides = vec4f(luma(pixel - vec2i(1, 0)), luma(pixel + vec2i(1, 0)), luma(pixel - vec2i(0, 1)), luma(pixel + vec2i(0, 1)));
    let corners = vec4f(luma(pixel - 1), luma(pixel + vec2i(1, -1)), luma(pixel + vec2i(-1, 1)), luma(pixel + 1));
    // Second differences tell whether the edge is nearer horizontal or vertical.
    let curvature_x = 2.0 * abs(sides.x + sides.y - 2.0 * centre) + abs(corners.x + corners.y - 2.0 * sides.z) + abs(corners.z + corners.w - 2.0 * sides.w);
    let curvature_y = 2.0 * abs(sides.z + sides.w - 2.0 * centre) + abs(corners.x + corners.z - 2.0 * sides.x) + abs(corners.y + corners.w - 2.0 * sides.y);
    let horizontal = curvature_y >= curvature_x;
    let gradients = select(sides.xy, sides.zw, horizontal) - centre;
    let positive = abs(gradients.y) >= abs(gradients.x);
    let contrast = select(gradients.x, gradients.y, positive);
    let across = select(vec2i(1, 0), vec2i(0, 1), horizontal) * select(-1, 1, positive);
    let along = abs(across.yx);

    // Search backward, in x, and forward, in y, until the mean of the edge's two sides changes.
    var reach = vec2i(0);
    var change = vec2f(0.0);
    for (var i = 0; i < select(0, EDGE_STEPS, abs(contrast) > MIN_CONTRAST); i++) {
        let searching = abs(change) < vec2f(EDGE_END * abs(contrast));
        if !any(searching) {
            break;
        }
        reach += select(vec2i(0), vec2i(1 + i / 2), searching);
        let back = pixel - along * reach.x;
        let forth = pixel + along * reach.y;
        change = 0.5 * (vec2f(luma(back) + luma(back + across), luma(forth) + luma(forth + across)) - contrast) - centre;
    }
    // The nearer end is a stair step if the other side's colour crosses over to this side there.
    let ends = vec2f(reach) - 0.5;
    let is_step = select(change.y, change.x, ends.x < ends.y) * contrast > 0.0;
    let blend = select(0.0, 0.5 - min(ends.x, ends.y) / (ends.x + ends.y), is_step && reach.x > 0);
    // A diagonal's steps are one pixel long. Such a pixel has the other colour on two adjacent sides, and its own on the other two.
    let beside = (select(sides.zw, sides.xy, horizontal) - centre) / contrast;
    let diagonal = abs(contrast) > 2.0 * MIN_CONTRAST && max(beside.x, beside.y) > DIAGONAL_MATCH && abs(min(beside.x, beside.y)) < EDGE_END
        && abs(select(gradients.y, gradients.x, positive)) < EDGE_END * abs(contrast);
    return vec3f(vec2f(across), max(blend, select(0.0, DIAGONAL_BLEND, diagonal)));
}
