// Temporal antialiasing and upscaling (Karis 2014; surveyed by Yang, Liu and Salvi 2020). A thread makes one pixel of the output.
//
// The frame was rendered at a lower resolution, and jittered. Its samples are weighted by their distance from the pixel's centre,
// and averaged with the history of the same point of the surface. History is dropped where that point was hidden,
// and otherwise held near the samples' colours (Salvi 2016), so that a change of light leaves no trail.
#import render/post/dither
#import render/post/gamma
#import render/post/history

struct Reprojection {
    previous_clip_from_eye: mat4x4f, // from this frame's eye space, without jitter. Its z is the view depth, in metres
    jitter: vec2f,                   // in rendered pixels
    retention: f32,                  // multiplies the history's weight; 0 if there is none
    has_words: u32,                  // 0 if another pass has written the last picture, so that the history is that alone
}

@group(0) @binding(AT_REPROJECTION) var<uniform> reprojection: Reprojection;
@group(0) @binding(AT_SAMPLES_IN) var samples_in: texture_2d<u32>; // tone-mapped, in four bytes
@group(0) @binding(AT_DEPTHS_IN) var depths_in: texture_2d<u32>;   // with HIT_DEPTHS, view depths in w; otherwise the depth buffer
@group(0) @binding(AT_OBJECT_MOTION) var object_motion: texture_2d<f32>; // from object_motion.wgsl, or a placeholder of one texel
@group(0) @binding(AT_BLENDED) var blended: texture_2d<f32>; // with BLENDED, their coverage in alpha
@group(0) @binding(AT_PICTURE_IN) var picture_in: texture_2d<f32>;
@group(0) @binding(AT_WORDS_IN) var words_in: texture_2d<u32>;
@group(0) @binding(AT_WORDS_OUT) var words_out: texture_storage_2d<r32uint, write>;
@group(0) @binding(AT_PICTURE_OUT) var picture_out: texture_storage_2d<rgba8unorm, write>;

const SKY_VIEW_DEPTH = 1e11; // metres: far enough that moving the eye does not shift it

// These were fitted by search, to bring moving frames of the benchmark's flights nearest to stills of 64 samples.
const FILTER_DEVIATION_PX = 0.345; // of the Gaussian that weights samples, in output pixels
const UPSCALED_WEIGHT = 0.024;     // of the frame's own upscaled colour, for a pixel that no sample is near
const UPSCALING_SOFTNESS = 0.05;   // 0 interpolates the samples, and 1/8 is a B-spline
const HISTORY_SHARPNESS = -0.65;   // the cubic's parameter; Catmull and Rom's is -0.5
const HISTORY_DECAY = 0.925;       // of its weight, in each frame
const FIRST_WEIGHT = 2.5;          // of a picture that was drawn at full resolution
const BLUR_DECAY = 0.42;           // lowers that, times the variance of bilinear resampling
const CLAMP_DEVIATIONS = 2.5;      // how far history can be from the samples' mean
const CLAMP_SHARE = 0.05;          // and beyond that, as a share of the mean
const CLAMP_DECAY = 0.5;           // how much history loses for lying outside that range
const GRADIENT_SHARE = 0.9;        // of the history's gradient that is trusted
const FULL_TRUST_WEIGHT = 0.65;    // from this weight of history on, the frame's samples are not spread
const HIDDEN_DEPTH_PX = 6.0;       // history this much nearer than expected, in rendered pixels, showed something else
const HIDDEN_DEPTH_SPREADS = 2.5;  // and on a slope, this many times the range of the four samples' depths besides
const HIDDEN_DECAY = 2.0;          // history is dropped once half of it was hidden

// Motion is known only of opaque surfaces, so history loses up to this share behind a blended one: a reactive mask, as in AMD's FSR 2.
const BLENDED_DECAY = 0.8;

// An opaque picture's alpha is a constant, which lets the compiler leave that channel out.
fn to_linear(color: vec4f) -> vec4f {
    return decode_gamma_2(vec4f(color.rgb, select(1.0, color.a, TRANSPARENT)));
}

fn from_linear(color: vec4f) -> vec4f {
    return encode_gamma_2(vec4f(color.rgb, select(1.0, saturate(color.a), TRANSPARENT)));
}

fn in_viewport(pixel: vec2i) -> vec2i {
    return clamp(pixel, vec2i(0), vec2i(frame.size) - 1);
}

fn sample_view_depth(pixel: vec2i) -> f32 {
    let texel = bitcast<vec4f>(textureLoad(depths_in, in_viewport(pixel), 0));
#if HIT_DEPTHS
    return select(texel.w, SKY_VIEW_DEPTH, texel.w == 0.0);
#else
    return select(view_depth_of(max(texel.x, 1e-20)), SKY_VIEW_DEPTH, texel.x == 0.0);
#endif
}

// The nearest of the four surfaces around a point. It gives a pixel its motion, so that a smoothed edge moves with what is in front.
struct NearestSurface {
    pixel: vec2i,
    view_depth: f32,
    spread: f32, // from there to the farthest of the four, in metres
}

fn nearest_surface(at: vec2f) -> NearestSurface {
    let corner = vec2i(floor(at - 0.5));
    let upper = vec2f(sample_view_depth(corner), sample_view_depth(corner + vec2i(1, 0)));
    let lower = vec2f(sample_view_depth(corner + vec2i(0, 1)), sample_view_depth(corner + vec2i(1, 1)));
    let near = min(upper, lower);
    let far = max(upper, lower);
    let view_depth = min(near.x, near.y);
    return NearestSurface(in_viewport(corner + vec2i(i32(near.y < near.x), i32(view_depth < min(upper.x, upper.y)))), view_depth, max(far.x, far.y) - view_depth);
}

// A row or a square of weighted colours.
struct SampleSums {
    narrow: vec4f, // over about an output pixel
    wide: vec4f,   // over about a rendered pixel. It is not linear, in which the filter's ringing would show beside bright edges
    plain: vec4f,  // all alike
    squares: vec4f,
}

fn load_sample(pixel: vec2i) -> vec4f {
    let bytes = (vec4u(textureLoad(samples_in, in_viewport(pixel), 0).x) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);
    return vec4f(vec4i(bytes)) * (1.0 / 255.0);
}

fn sum_sample_row(centre: vec2i, narrow: vec3f, wide: vec3f) -> SampleSums {
    let encoded = mat3x4f(load_sample(centre - vec2i(1, 0)), load_sample(centre), load_sample(centre + vec2i(1, 0)));
    let row = mat3x4f(to_linear(encoded[0]), to_linear(encoded[1]), to_linear(encoded[2]));
    return SampleSums(row * narrow, encoded * wide, row[0] + row[1] + row[2], row[0] * row[0] + row[1] * row[1] + row[2] * row[2]);
}

// What this frame's 3x3 samples around a pixel say of it.
struct Neighbourhood {
    sum: vec4f, // of the colours, by the narrow filter
    weight: f32,
    offset: vec2f, // the sum of the samples' offsets from the pixel, in output pixels, by the same filter
    upscaled: vec4f,
    mean: vec4f,
    deviation: vec4f,
}

// A quadratic through three samples, softened. The offset is from the point to the middle sample.
fn upscaling_weights(offset: f32) -> vec3f {
    let x = -offset;
    return vec3f(0.5 * x * (x - 1.0), 1.0 - x * x, 0.5 * x * (x + 1.0)) + UPSCALING_SOFTNESS * vec3f(1.0, -2.0, 1.0);
}

// `at` is the output pixel's centre in the viewport, and `magnification` the output pixels to a rendered one.
fn gather_samples(at: vec2f, magnification: vec2f) -> Neighbourhood {
    let nearest = floor(at);
    let offset = nearest + 0.5 - at;
    let xs = (offset.x + vec3f(-1.0, 0.0, 1.0)) * magnification.x;
    let ys = (offset.y + vec3f(-1.0, 0.0, 1.0)) * magnification.y;
    let falloff = -0.5 / (FILTER_DEVIATION_PX * FILTER_DEVIATION_PX);
    let columns = exp(falloff * xs * xs);
    let rows = exp(falloff * ys * ys);
    let wide_columns = upscaling_weights(offset.x);
    let above = sum_sample_row(vec2i(nearest) - vec2i(0, 1), columns, wide_columns);
    let middle = sum_sample_row(vec2i(nearest), columns, wide_columns);
    let below = sum_sample_row(vec2i(nearest) + vec2i(0, 1), columns, wide_columns);

    let totals = vec2f(columns.x + columns.y + columns.z, rows.x + rows.y + rows.z);
    let mean = (above.plain + middle.plain + below.plain) / 9.0;
    return Neighbourhood(mat3x4f(above.narrow, middle.narrow, below.narrow) * rows, totals.x * totals.y, vec2f(dot(columns, xs), dot(rows, ys)) * totals.yx,
        to_linear(saturate(mat3x4f(above.wide, middle.wide, below.wide) * upscaling_weights(offset.y))),
        mean, sqrt(max((above.squares + middle.squares + below.squares) / 9.0 - mean * mean, vec4f(0.0))));
}

// The history at a point between its texels.
struct History {
    color: vec4f,
    by_x: vec4f, // the change of colour across a pixel
    by_y: vec4f,
    weight: f32,
}

// The cubic of Keys (1981), at t between the middle two of four texels.
fn cubic_weights(t: f32) -> vec4f {
    let s = 1.0 - t;
    let outer = HISTORY_SHARPNESS * s * t * vec2f(s, t);
    let inner = t * t * (3.0 - 2.0 * t);
    return vec4f(outer.x, 1.0 - inner - outer.y, inner - outer.x, outer.y);
}

fn in_picture(texel: vec2i) -> vec2i {
    return clamp(texel, vec2i(0), vec2i(textureDimensions(picture_in)) - 1);
}

// The depths of a picture without words are unknown, so they are taken to hide nothing.
fn load_word(texel: vec2i) -> u32 {
    return select(pack_history(vec3f(0.0), FIRST_WEIGHT, 1e30), textureLoad(words_in, in_picture(texel), 0).x, reprojection.has_words != 0u);
}

fn history_at(texel: vec2i, remainder: vec3f) -> vec4f {
    return to_linear(vec4f(textureLoad(picture_in, in_picture(texel), 0).rgb + remainder, 1.0));
}

// The outer texels of the cubic weigh so little that they need no remainders.
fn rounded_history(texel: vec2i) -> vec4f {
    return history_at(texel, vec3f(0.0));
}

fn outer_history_row(first: vec2i, weights: vec4f) -> vec4f {
    return mat4x4f(rounded_history(first), rounded_history(first + vec2i(1, 0)), rounded_history(first + vec2i(2, 0)), rounded_history(first + vec2i(3, 0))) * weights;
}

// `at` is in output pixels. Texels whose depth code is under min_depth showed something in front of the point.
fn resample_history(at: vec2f, min_depth: u32) -> History {
    let corner = vec2i(floor(at - 0.5));
    let t = fract(at - 0.5);
    let words = vec4u(load_word(corner), load_word(corner + vec2i(1, 0)), load_word(corner + vec2i(0, 1)), load_word(corner + vec2i(1, 1)));
    let a = history_at(corner, history_remainder(words.x));
    let b = history_at(corner + vec2i(1, 0), history_remainder(words.y));
    let c = history_at(corner + vec2i(0, 1), history_remainder(words.z));
    let d = history_at(corner + vec2i(1, 1), history_remainder(words.w));
    let columns = cubic_weights(t.x);
    let color = mat4x4f(
        outer_history_row(corner + vec2i(-1, -1), columns),
        mat4x4f(rounded_history(corner + vec2i(-1, 0)), a, b, rounded_history(corner + vec2i(2, 0))) * columns,
        mat4x4f(rounded_history(corner + vec2i(-1, 1)), c, d, rounded_history(corner + vec2i(2, 1))) * columns,
        outer_history_row(corner + vec2i(-1, 2), columns)) * cubic_weights(t.y);

    let bilinear = vec4f(1.0 - t.x, t.x, 1.0 - t.x, t.x) * vec4f(1.0 - t.yy, t.yy);
    let hidden = history_depth_codes(words) + 1u < vec4u(min_depth);
    let weight = dot(bilinear, history_weights(words)) * saturate(1.0 - HIDDEN_DECAY * dot(bilinear, vec4f(hidden)));
    // Resampling blurs most halfway between texels, so history counts for less there.
    let blur = t * (1.0 - t);
    return History(color, mix(b - a, d - c, t.y), mix(c - a, d - b, t.x), weight * (HISTORY_DECAY - BLUR_DECAY * (blur.x + blur.y)));
}

@compute @workgroup_size(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE)
fn accumulate_moving(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(picture_in));
    if any(vec2f(id.xy) >= size) {
        return;
    }
    let at = (vec2f(id.xy) + 0.5) * frame.size / size - reprojection.jitter;
    let surface = nearest_surface(at);
    let position = position_at(at, surface.view_depth);
    let moved = textureLoad(object_motion, min(vec2u(surface.pixel), textureDimensions(object_motion) - 1u), 0).xyz;
    let previous = reprojection.previous_clip_from_eye * vec4f(position + moved, 1.0);
    let uv = previous.xy / max(previous.w, 1e-20) * vec2f(0.5, -0.5) + 0.5;
    let history = resample_history(saturate(uv) * size, view_depth_code(previous.z - HIDDEN_DEPTH_PX * pixel_size_at(position) - HIDDEN_DEPTH_SPREADS * surface.spread));
    let was_in_view = previous.w > 0.0 && all(uv == saturate(uv));
    let samples = gather_samples(at, size / frame.size);
    let reach = CLAMP_DEVIATIONS * samples.deviation + CLAMP_SHARE * samples.mean;
    let held = clamp(history.color, samples.mean - reach, samples.mean + reach);
    // History that had to be moved far is probably wrong, and gives way sooner.
    let excess = length(held - history.color) / (length(reach) + 1e-4);
    var kept = select(0.0, reprojection.retention * history.weight / (1.0 + CLAMP_DECAY * excess), was_in_view);
#if BLENDED
    kept *= 1.0 - BLENDED_DECAY * sqrt(saturate(textureLoad(blended, in_viewport(vec2i(at)), 0).a));
#endif

    // The history's gradient carries each sample to the pixel's centre, so that the filter's width does not blur.
    let trust = saturate(kept / FULL_TRUST_WEIGHT);
    let centred = samples.sum - GRADIENT_SHARE * trust * (clamp(history.by_x, -reach, reach) * samples.offset.x + clamp(history.by_y, -reach, reach) * samples.offset.y);
    let fresh = mix(samples.upscaled * samples.weight, centred, trust);
    let weight = kept + samples.weight + UPSCALED_WEIGHT;
    let color = from_linear((held * kept + fresh + samples.upscaled * UPSCALED_WEIGHT) / weight);

    let rounded = round_to_bytes(vec4f(min(color.rgb + dither_at(vec2f(id.xy)) * color.a, vec3f(color.a)), color.a));
    textureStore(picture_out, id.xy, rounded);
    textureStore(words_out, id.xy, vec4u(pack_history(saturate(color.rgb) - rounded.rgb, weight, surface.view_depth)));
}
