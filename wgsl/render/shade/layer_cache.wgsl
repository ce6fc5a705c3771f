// The layer cache: the terrain's blended layers and overlays, kept from frame to frame at the resolution that the view needs.
// It is a virtual texture whose page table is a hash table, and whose pages are single texels.
//
// A texel is a cell of a lattice that is fixed in the world. A pixel chooses among many lattices, by its size and by its direction,
// so that a cell is just under a pixel wide as seen from the eye, and long along the ray. The cache thus takes under two texels a pixel,
// however steep or foreshortened the ground is. Turning the camera changes no lattice, and moving it changes a few pixels' at a time.
// Texels are not filtered: the jitter of moving frames does that.
#import render/frame
#import gpuscene/roots

struct LayerCacheSettings {
    eye_residual: vec3f,     // what rounding took from frame.eye
    min_pixel_size: f32,     // in metres, at which relief is too small to need marching; huge while the cache is not in use
    sky_transform: vec4f,    // the scale and the offset from x and z to the uv of the sky visibility map
    cell_px: f32,            // the width of a cell, in rendered pixels
    buckets: f32,            // how many there are, less a block's
    stamp: u32,              // the frame's number, modulo STAMPS
    generation: u32,         // part of every key, so that changing it empties the cache
    refresh_clock: u32,      // every cell is evaluated again once in LAYER_CACHE_REFRESH_FRAMES ticks of this
    unused_a: u32,
    unused_b: vec2u,
}

// A bucket is a tag for each of its ways, and their texels. A tag is 28 bits of the cell's hash, over the stamp of its last use.
const WAYS = 4u;
const STAMPS = 16u;

// A cell is within 9% of the width that is asked for.
const LATTICES_PER_OCTAVE = 4.0;
// Directions are rounded to this many steps from the middle of a cube's face to its edge, by at most 1/12 of a radian.
// They are rounded down in y: a cell that met the ground more obliquely than the ray does would cover several pixels.
const DIRECTION_STEPS = vec3f(6.0, 12.0, 6.0);
const DIRECTION_BIAS = vec3f(0.0, -0.49, 0.0); // just short of a half, so that straight down is safe from rounding
// A cell's length over its width. Seen from that far off its axis, a longer cell would cover several pixels.
const CELL_LENGTH = 16.0;
// A lattice is measured from a point near the eye, on a grid of 2^this cells. Single precision then resolves 1/500 of a cell.
const ORIGIN_SPACING_BITS = 15;

// Where a point of the terrain is kept.
struct CacheCell {
    bucket: u32,
    tag: u32, // with a stamp of 0
    noise: u32,
    axis: vec3f,      // of unit length, along the cell
    to_centre: vec3f, // from the point to the cell's centre line
}

fn is_far_enough_to_cache(settings: LayerCacheSettings, position: vec3f) -> bool {
    return pixel_size_at(position) >= settings.min_pixel_size;
}

// pcg4d (Jarzynski and Olano 2020).
fn hash_key(key: vec4u) -> vec4u {
    let mixed = mix_words(key * 1664525u + 1013904223u);
    return mix_words(mixed ^ (mixed >> vec4u(16u)));
}

fn mix_words(v: vec4u) -> vec4u {
    let x = v.x + v.y * v.w;
    let y = v.y + v.z * x;
    let z = v.z + x * y;
    return vec4u(x, y, z, v.w + y * z);
}

// Large odd numbers, which fold a key's small parts into one word.
const KEY_MULTIPLIERS = vec3u(0x9e3779b1u, 0x85ebca6bu, 0xc2b2ae35u);

fn fold_key(parts: vec3f) -> u32 {
    let words = bitcast<vec3u>(vec3i(parts)) * KEY_MULTIPLIERS;
    return words.x + words.y + words.z;
}

fn cache_cell(settings: LayerCacheSettings, position: vec3f) -> CacheCell {
    let wanted = settings.cell_px * length(frame.step_y) * select(dot(position, frame.forward), 1.0, is_orthographic());
    let level = round(log2(wanted) * LATTICES_PER_OCTAVE);
    let width = exp2(level / LATTICES_PER_OCTAVE);

    let ray = select(position, frame.forward, is_orthographic());
    let direction = round(ray * DIRECTION_STEPS / max(max(abs(ray.x), abs(ray.y)), abs(ray.z)) + DIRECTION_BIAS);
    let axis = normalize(direction / DIRECTION_STEPS);
    let right = normalize(vec3f(select(-direction.z, 1.0, all(direction.xz == vec2f(0.0))), 0.0, direction.x));
    let up = cross(right, axis);

    let spacing = bitcast<f32>(u32(i32(floor(level / LATTICES_PER_OCTAVE)) + ORIGIN_SPACING_BITS + 127) << 23u); // an exact power of two
    let origin = round(frame.eye / spacing);
    let local = (frame.eye - origin * spacing) + (settings.eye_residual + position);
    let in_lattice = vec3f(dot(local, right), dot(local, up), dot(local, axis) / CELL_LENGTH) / width;
    let cell = bitcast<vec3u>(vec3i(floor(in_lattice)));
    let to_centre = (0.5 - fract(in_lattice.xy)) * width;

    // A block of 4x4 cells shares a hash and has consecutive buckets, so that neighbouring pixels read neighbouring memory.
    // Coordinates need under 16 bits, which leaves room for the rest of the key.
    let lattice = u32(dot(direction + 16.0, vec3f(1.0, 32.0, 1024.0)));
    let block = (vec3u(cell.xy >> vec2u(2u), cell.z) & vec3u(0xffffu)) | (vec3u(lattice, bitcast<u32>(i32(level)), settings.generation) << vec3u(16u));
    let hash = hash_key(vec4u(block, fold_key(origin) + (settings.generation >> 16u)));
    let in_block = (cell.x & 3u) | ((cell.y & 3u) << 2u);
    let bucket = u32(f32(hash.w >> 8u) * (settings.buckets / 16777216.0)) + in_block; // 24 bits, which a float holds exactly
    let epoch = (settings.refresh_clock + (hash.y >> 16u)) / LAYER_CACHE_REFRESH_FRAMES;
    return CacheCell(bucket, (hash.z / STAMPS + epoch) * STAMPS, hash.x + in_block * KEY_MULTIPLIERS.x, axis, right * to_centre.x + up * to_centre.y);
}

// The way of a bucket that has a tag, or WAYS if none has.
fn matching_way(tags: vec4u, tag: u32) -> u32 {
    let ways = select(vec4u(WAYS), vec4u(0u, 1u, 2u, 3u), (tags ^ vec4u(tag)) < vec4u(STAMPS));
    return min(min(ways.x, ways.y), min(ways.z, ways.w));
}
