// Draws the desktop viewer's window, the scene's picture and the controls, as one list of quads. Lengths are in pixels.
// Shapes are antialiased by their signed distance, and blended with premultiplied alpha in sRGB.
// Package desktop supplies the kinds LINE, GLYPH, THUMBNAIL and SCENE; any other quad is a rounded box.
// TARGET_ENCODES is set if the window's format applies the sRGB curve itself.

#import common/srgb

struct Quad {
    bounds: vec4f, // left, top, right, bottom
    clip: vec4f,
    part: vec4f,   // a line's two ends, or the texels that are shown
    color: u32,    // sRGB and straight alpha
    kind: u32,
    radius: f32,   // of a box's corners, or half a line's width
    blur: f32,     // the width of a soft edge, as of a shadow
}

@group(0) @binding(0) var<uniform> window_size: vec4f;
@group(0) @binding(1) var<storage, read> quads: array<Quad>;
@group(0) @binding(2) var atlas: texture_2d<f32>;
@group(0) @binding(3) var linear_filter: sampler;
@group(0) @binding(4) var scene: texture_2d<f32>;

struct QuadVertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) bounds: vec4f,
    @location(1) @interpolate(flat) part: vec4f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) style: vec3f, // kind, radius and blur
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> QuadVertex {
    let quad = quads[index / 6u];
    let far = ((vec2u(0x32u, 0x2cu) >> vec2u(index % 6u)) & vec2u(1u)) == vec2u(1u); // a bit for each corner of two triangles
    let at = clamp(select(quad.bounds.xy - quad.blur, quad.bounds.zw + quad.blur, far), quad.clip.xy, quad.clip.zw);
    let position = vec4f((2.0 * at / window_size.xy - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    return QuadVertex(position, quad.bounds, quad.part, unpack4x8unorm(quad.color), vec3f(f32(quad.kind), quad.radius, quad.blur));
}

// Both functions return the distance to the shape without its rounding; the caller subtracts the radius.
fn distance_to_box(p: vec2f, bounds: vec4f, radius: f32) -> f32 {
    let beyond = max(bounds.xy - p, p - bounds.zw) + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0);
}

fn distance_to_line(p: vec2f, ends: vec4f) -> f32 {
    let along = ends.zw - ends.xy;
    return distance(p, ends.xy + along * saturate(dot(p - ends.xy, along) / max(dot(along, along), 1e-6)));
}

@fragment
fn fragment(in: QuadVertex) -> @location(0) vec4f {
    let p = in.position.xy;
    let kind = u32(in.style.x);
    let radius = in.style.y;
    let outside = select(distance_to_box(p, in.bounds, radius), distance_to_line(p, in.part), kind == LINE) - radius;
    var color = vec4f(in.color.rgb, 1.0) * in.color.a;
    if kind == SCENE {
        let size = in.bounds.zw - in.bounds.xy;
        var picture = textureLoad(scene, vec2i(p - in.bounds.xy), 0);
        if any(vec2f(textureDimensions(scene)) != size) { // dynamic resolution has drawn it smaller
            picture = textureSampleLevel(scene, linear_filter, (p - in.bounds.xy) / size, 0.0);
        }
        color = picture + color * (1.0 - picture.a);
    } else if kind == GLYPH || kind == THUMBNAIL {
        let texel = mix(in.part.xy, in.part.zw, (p - in.bounds.xy) / (in.bounds.zw - in.bounds.xy));
        let sample = textureSampleLevel(atlas, linear_filter, texel / vec2f(textureDimensions(atlas)), 0.0);
        color = select(sample, color * sample.a, kind == GLYPH);
    }
    color *= smoothstep(0.0, 1.0, 0.5 - outside / max(in.style.z, 1.0));
#if TARGET_ENCODES
    let straight = color.rgb / max(color.a, 1e-6);
    color = vec4f(decode_srgb(straight), 1.0) * color.a;
#endif
    return color;
}
