// Finding a map in its texture array. A map whose number is under WHOLE_LAYERS is that layer of the array, with the hardware's mips.
// The others are packed: each mip is cut into tiles with a gutter of one texel, which lie in rows in the array's first mip.
// A trilinear sample of those is two bilinear ones.
//
// The argument `layer` is an element of Material.layers, or a layer's number alone.
#import gpuscene/material/table

// A map's number, and the array that it is in.
struct MapRef {
    number: u32,
    array_size: vec2f,
    first_record: u32, // of a packed map's mips
    packed: bool,
}

fn map_ref(number: u32, array_size: vec2f, record_offset: u32, any_packed: bool) -> MapRef {
    return MapRef(number, array_size, 2u * MAX_MIPS * (max(number, WHOLE_LAYERS) - WHOLE_LAYERS) + record_offset, any_packed && number >= WHOLE_LAYERS);
}

fn color_map_of(layer: u32) -> MapRef {
    return map_ref(layer & select((1u << LAYER_BITS) - 1u, 0xffffu, SHARED_MAP_NUMBERS), map_sizes.color, 0u, PACKED_LAYERS);
}

fn height_map_of(layer: u32) -> MapRef {
    let number = select((layer >> LAYER_BITS) & ((1u << LAYER_HEIGHT_BITS) - 1u), layer & 0xffffu, SHARED_MAP_NUMBERS);
    return map_ref(number, map_sizes.heights, MAX_MIPS, PACKED_HEIGHTS);
}

struct PackedMip {
    size: vec2f,
    tile: f32,    // the side of a tile, with its gutter
    columns: f32, // of tiles across the mip
    first: vec2f, // the first tile's column and row, in a grid of tiles of its size over all the layers
}

fn packed_mip(map: MapRef, mip: u32) -> PackedMip {
    let r = record_at(map.first_record + min(mip, MAX_MIPS - 1u));
    let halves = vec4f(vec4i((r.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu)));
    return PackedMip(halves.xy, halves.z, halves.w, vec2f(vec2i(r.zw)));
}

// The sizes of first mips, in texels.
fn color_size(layer: u32) -> vec2f {
#if PACKED_LAYERS
    if color_map_of(layer).packed {
        return packed_mip(color_map_of(layer), 0u).size;
    }
#endif
    return map_sizes.color;
}

fn height_size(layer: u32) -> vec2f {
#if PACKED_HEIGHTS
    if height_map_of(layer).packed {
        return packed_mip(height_map_of(layer), 0u).size;
    }
#endif
    return map_sizes.heights;
}

fn height_min_side(layer: u32) -> f32 {
#if PACKED_HEIGHTS
    let size = height_size(layer);
    return min(size.x, size.y);
#else
    return map_sizes.heights_min_side;
#endif
}

// The mip of a layer for a filter that is as wide in u as in v, in repeats.
fn color_mip_for(layer: u32, filter_width: f32) -> f32 {
    let size = color_size(layer);
    return mip_for(filter_width, sqrt(size.x * size.y));
}

// The arguments of a sample of an array.
struct ArrayPoint {
    uv: vec2f,
    layer: u32,
    mip: f32,
}

// Where a point of a map is in its array. Of a packed map, it is the mip at or before `mip`.
fn locate(map: MapRef, uv: vec2f, mip: f32) -> ArrayPoint {
    if !map.packed {
        return ArrayPoint(uv, map.number, mip);
    }
    // The divisions are of floats, which are much faster on a software adapter. Each adds a fraction, so that rounding cannot cross an integer.
    let p = packed_mip(map, u32(mip));
    let at = fract(uv) * p.size;
    let inner = p.tile - 2.0;
    let cell = floor(max(at - 0.25, vec2f(0.0)) / inner); // a gutter serves for half a texel beyond its tile
    let grid = floor((map.array_size + 0.5) / p.tile); // in one layer
    let index = p.first.x + cell.y * p.columns + cell.x;
    let rows_on = floor((index + 0.5) / grid.x);
    let layer = floor((p.first.y + rows_on + 0.5) / grid.y);
    let corner = (vec2f(index, p.first.y + rows_on) - vec2f(rows_on, layer) * grid) * p.tile;
    return ArrayPoint((corner + 1.0 + (at - cell * inner)) / map.array_size, u32(layer), 0.0);
}

// The weight of a second sample, one mip further on.
fn next_mip_weight(map: MapRef, mip: f32) -> f32 {
    return select(0.0, fract(mip), map.packed);
}

fn sample_arrays(at: ArrayPoint) -> mat2x4f {
    return mat2x4f(textureSampleLevel(color_maps, trilinear, at.uv, at.layer, at.mip), textureSampleLevel(data_maps, trilinear, at.uv, at.layer, at.mip));
}

// A trilinear sample of a layer in color_maps, and one in data_maps.
fn sample_layer(layer: u32, uv: vec2f, mip: f32) -> mat2x4f {
    let map = color_map_of(layer);
#if PACKED_LAYERS
    let next = next_mip_weight(map, mip);
    var sum = mat2x4f();
    for (var i = 0u; i < 1u + u32(next > 0.0); i++) {
        sum += sample_arrays(locate(map, uv, mip + f32(i))) * select(next, 1.0 - next, i == 0u);
    }
    return sum;
#else
    return sample_arrays(ArrayPoint(uv, map.number, mip));
#endif
}

// The mean of a layer's colour, or white if there is no such layer.
fn mean_color(layer: u32) -> vec3f {
#if PACKED_LAYERS
    let mean = sample_arrays(locate(color_map_of(layer), vec2f(0.5), f32(MAX_MIPS)))[0];
#else
    let mean = textureLoad(color_maps, vec2u(0u), color_map_of(layer).number, i32(textureNumLevels(color_maps)) - 1);
#endif
    return select(mean.rgb, vec3f(1.0), (layer & LAYER_NO_MAPS) != 0u);
}

// locate, for a height map. It is no more than its arguments in a scene that has no packed heights.
fn locate_height(map: MapRef, uv: vec2f, mip: f32) -> ArrayPoint {
#if PACKED_HEIGHTS
    return locate(map, uv, mip);
#else
    return ArrayPoint(uv, map.number, mip);
#endif
}
