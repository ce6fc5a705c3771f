// Where a terrain's layers lie, and what is drawn over them. Heights are exaggerated, like the terrain's.
#import gpuscene/terrain/types
#import common/noise

struct Look {
    ranges: array<vec4f, 8>,       // of each layer: slopes from and to, in degrees; altitudes from and to
    patches: array<vec4f, 8>,      // how loose its borders are; the noise above which it lies; that noise's octaves
    noise_axes: array<vec4f, 10>,  // of each field: its first axis in cells per metre; the eye's place in its cell
    noise_cells: array<vec4u, 10>, // the eye's cell
    stops: array<vec4f, 16>,       // of the tint: a colour, and its height from the eye
    drape_window: vec4f,           // the scale and the offset from x and z to uv
    splat_window: vec4f,
    bounds: vec4f,                 // the terrain's north-west and south-east corners, from the eye
    contour_color: vec3f,
    contour_interval: f32,
    water_color: vec3f,
    water_level: f32,   // from the eye
    contour_phase: f32, // the eye's height above a bold line
    contour_index: f32,
    contour_width: f32,
    clarity: f32,
    least_depth: f32,   // above 0 where the heights are of the water's surface, not of its bed
    drape_opacity: f32,
    tint_opacity: f32,
    hillshade: f32,
    ruggedness: f32,
    layer_count: u32,
    border_octaves: u32,
    // Whatever is optional is a loop that may run no times, so that it costs nothing on a software adapter either.
    splat_count: u32,
    drape_count: u32,
    stop_count: u32,
    water_count: u32,
    contour_count: u32,
}

@group(1) @binding(6) var<uniform> look: Look;
@group(1) @binding(7) var terrain_pictures: texture_2d_array<f32>; // the drape, if there is one, then the splat maps

// Fields 0 to 7 are the layers' patches.
const BORDER_NOISE = 8u;
const RIPPLE_NOISE = 9u;

// A point in one octave of a field of noise. Whole cells are integers, so it is steady anywhere in the world.
struct Octave {
    cell: vec2u,
    offset: vec2f,
    size: f32, // of a cell, in metres
}

fn first_octave(field: u32, from_eye: vec3f) -> Octave {
    let axes = look.noise_axes[field];
    // The lattice leans, or it would streak down cliffs.
    let p = from_eye.xz + from_eye.y * vec2f(0.6, 0.45);
    return Octave(look.noise_cells[field].xy, axes.zw + vec2f(dot(p, axes.xy), p.y * axes.x - p.x * axes.y), 1.0 / length(axes.xy));
}

// Finer by the root of 5 and turned by 27 degrees, which keeps whole cells whole.
fn next_octave(o: Octave) -> Octave {
    let cell = vec2u(2u * o.cell.x + o.cell.y + 17u, 2u * o.cell.y - o.cell.x);
    return Octave(cell, vec2f(2.0 * o.offset.x + o.offset.y, 2.0 * o.offset.y - o.offset.x) + 0.37, o.size * 0.4472136);
}

// Value noise in -1..1 as z, and its gradient as xy.
fn octave_noise(o: Octave) -> vec3f {
    let primes = vec2u(1597334677u, 3812015801u);
    let cell = (o.cell + bitcast<vec2u>(vec2i(floor(o.offset)))) * primes;
    let corners = lattice_hash(cell.x + cell.y + vec4u(0u, primes.x, primes.y, primes.x + primes.y));
    let f = o.offset - floor(o.offset);
    let s = f * f * (3.0 - 2.0 * f);
    let rows = mix(corners.xz, corners.yw, s.x);
    let gradient = vec2f(mix(corners.y - corners.x, corners.w - corners.z, s.y), rows.y - rows.x);
    return vec3f(gradient * 6.0 * f * (1.0 - f), mix(rows.x, rows.y, s.y));
}

// How much of an octave a pixel of some size can show.
fn octave_shown(o: Octave, pixel: f32) -> f32 {
    return 1.0 - smoothstep(0.3, 0.9, pixel / o.size);
}

// A field's octaves summed twice: x with much of the fine ones, and y with little.
fn fractal_noise(field: u32, from_eye: vec3f, octaves: u32, pixel: f32) -> vec2f {
    var octave = first_octave(field, from_eye);
    var sum = vec2f(0.0);
    var gain = vec2f(1.0);
    for (var i = 0u; i < min(octaves, 8u) && pixel < octave.size; i++) {
        sum += gain * octave_noise(octave).z * octave_shown(octave, pixel);
        gain = gain * vec2f(0.85, 0.6);
        octave = next_octave(octave);
    }
    return sum;
}

fn picture_mip(uv_per_pixel: vec2f) -> f32 {
    return log2(max(length(uv_per_pixel * vec2f(textureDimensions(terrain_pictures))), 1.0));
}
