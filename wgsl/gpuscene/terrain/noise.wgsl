// Fractal value noise over the terrain. There is a field of it for each layer's patches, one for all borders, and one for the water's ripples.
#import gpuscene/terrain/appearance
#import common/noise

// A point in the lattice of one octave. Whole cells are counted in integers, so the noise is stable anywhere in the world.
struct Octave {
    cell: vec2u,
    offset: vec2f, // from that cell, in cells
    size: f32,     // of a cell, in metres
}

fn first_octave(field: u32, position: vec3f) -> Octave {
    let axes = appearance.noise_axes[field];
    let p = position.xz + position.y * vec2f(TERRAIN_NOISE_SHEAR_X, TERRAIN_NOISE_SHEAR_Z);
    return Octave(appearance.noise_cells[field].xy, axes.zw + vec2f(dot(p, axes.xy), p.y * axes.x - p.x * axes.y), 1.0 / length(axes.xy));
}

// The integer matrix (2 1, -1 2) makes the lattice sqrt(5) times finer and turns it by 27 degrees, and whole cells stay whole.
// The offsets are arbitrary, and keep the octaves' lattice points apart.
fn next_octave(o: Octave) -> Octave {
    let cell = vec2u(2u * o.cell.x + o.cell.y + 17u, 2u * o.cell.y - o.cell.x);
    return Octave(cell, vec2f(2.0 * o.offset.x + o.offset.y, 2.0 * o.offset.y - o.offset.x) + 0.37, o.size * 0.4472136);
}

// Returns the gradient of value noise as xy, and its value, from -1 to 1, as z.
fn octave_noise(o: Octave) -> vec3f {
    let multipliers = vec2u(1597334677u, 3812015801u); // large odd numbers that spread a cell's coordinates over the hash's input
    let cell = (o.cell + bitcast<vec2u>(vec2i(floor(o.offset)))) * multipliers;
    let corners = lattice_hash(cell.x + cell.y + vec4u(0u, multipliers.x, multipliers.y, multipliers.x + multipliers.y));
    let f = o.offset - floor(o.offset);
    let s = f * f * (3.0 - 2.0 * f);
    let rows = mix(corners.xz, corners.yw, s.x);
    let gradient = vec2f(mix(corners.y - corners.x, corners.w - corners.z, s.y), rows.y - rows.x);
    return vec3f(gradient * 6.0 * f * (1.0 - f), mix(rows.x, rows.y, s.y));
}

// Fades an octave out as a pixel, in metres, nears the size of its cells, so that it does not alias.
fn octave_fade(o: Octave, pixel: f32) -> f32 {
    return 1.0 - smoothstep(0.3, 0.9, pixel / o.size);
}

// Returns two sums of a field's octaves: a rough one as x, and a smooth one as y.
fn fractal_noise(field: u32, position: vec3f, octaves: u32, pixel: f32) -> vec2f {
    let gains = vec2f(0.85, 0.6);
    var octave = first_octave(field, position);
    var sum = vec2f(0.0);
    var amplitude = vec2f(1.0);
    for (var i = 0u; i < min(octaves, TERRAIN_NOISE_OCTAVES) && pixel < octave.size; i++) {
        sum += amplitude * octave_noise(octave).z * octave_fade(octave, pixel);
        amplitude = amplitude * gains;
        octave = next_octave(octave);
    }
    return sum;
}
