// Writes a pattern's vertices and triangles as tess/dice would, for the kernels that follow it.
//
// A part is the work of one thread, and has one PatchSlot. A pattern of up to MAX_PART_TRIANGLES is one part, whose strips
// share their vertices. In a larger pattern each strip is a part. patternSizeFor, in Go, predicts the counts that this gives.
#import tess/buffers
#import tess/pattern/stitch

// One of the 4^level equal patches that a face is split into, to bring its factor within the partitioning's range.
struct FaceTile {
    face: Face,
    corner: vec2u,  // where its (0, 0) lies in the face's domain
    inverted: bool, // rotated by 180 degrees, as the triangles between the upright ones are
}

fn face_tile(face: Face, level: u32, index: u32) -> FaceTile {
    let across = 1u << level;
    let cell = vec2u(index % across, index / across);
    let inverted = face.sides == 3u && cell.x + cell.y >= across;
    return FaceTile(face, select(cell, across - cell, inverted) * (DOMAIN_ONE >> level), inverted);
}

// t * size / DOMAIN_ONE for a size up to 2^31, in limbs of 15 bits so that nothing overflows. It is rounded from
// the nearer end, so that mirrored points stay mirrored.
fn scale_to_face(t: vec2u, size: vec2u) -> vec2u {
    let near = min(t, DOMAIN_ONE - t);
    let limb = 0x8000u;
    let middle = (near / limb) * (size % limb) + (near % limb) * (size / limb) + (near % limb) * (size % limb) / limb;
    let product = (near / limb) * (size / limb) + (middle + limb / 2u) / limb;
    return select(size - product, product, near == t);
}

// The coordinates in the root's domain of a point of a tile's pattern.
fn tile_to_root(tile: FaceTile, point: vec2u) -> vec2u {
    return tile.face.origin + scale_to_face(select(tile.corner + point, tile.corner - point, tile.inverted), tile.face.size);
}

// A patch that stands for a tile. All parts of the tile have these corners, and so get the same hash.
fn tile_patch(tile: FaceTile, extent: u32) -> Patch {
    return Patch(Corner(tile_to_root(tile, vec2u(0u)), vec3f()), Corner(tile_to_root(tile, vec2u(extent, 0u)), vec3f()),
        Corner(tile_to_root(tile, vec2u(0u, extent)), vec3f()), tile.face.root);
}

// Allocates a part's slot, vertices and triangles. It returns an empty range if they do not fit.
fn allocate_pattern_part(tile: FaceTile, extent: u32, vertex_count: u32, triangle_count: u32) -> OutputRange {
    let slot = atomicAdd(&tess_state.patches, 1u);
    if slot >= tess_view.patch_capacity {
        return OutputRange();
    }
    var output = OutputRange(atomicAdd(&tess_state.vertices, vertex_count), atomicAdd(&tess_state.triangles, triangle_count),
        vertex_count, triangle_count);
    if output.first_vertex + vertex_count > tess_view.vertex_capacity || output.first_triangle + triangle_count > tess_view.triangle_capacity {
        output = OutputRange();
    }
    store_patch(slot, tile_patch(tile, extent));
    patch_slots[slot].output = output;
    return output;
}

fn emit_row_vertices(tile: FaceTile, p: Pattern, row: Row, first_vertex: u32) {
    let hash = patch_hash(tile_patch(tile, p.extent));
    for (var i = 0u; i <= row.segments; i++) {
        write_domain_vertex(first_vertex + row_vertex_index(row, i), tile.face.root, tile_to_root(tile, row_point(p, row, i)), hash);
    }
}

// The triangle between two consecutive edges across a strip. Each edge is the index of a point in the outer row (x) and in the inner (y).
fn strip_triangle(s: Strip, before: vec2u, after: vec2u) -> u32 {
    let ahead = select(row_vertex_index(s.inner, after.y), row_vertex_index(s.outer, after.x), after.x != before.x);
    return pack_local(vec3u(row_vertex_index(s.outer, before.x), ahead, row_vertex_index(s.inner, before.y)));
}

// Stitches the first half of a strip, and mirrors it for the second.
fn emit_strip_triangles(s: Strip, first_triangle: u32) {
    let ends = vec2u(s.outer.segments, s.inner.segments);
    let last_triangle = first_triangle + ends.x + ends.y - 1u;
    let pairs = ends.x / 2u + ends.y / 2u;
    var stitch = first_stitch(s);
    for (var i = 0u; i < pairs; i++) {
        let before = stitch.done;
        stitch = next_stitch(s, stitch);
        local_triangles[first_triangle + i] = strip_triangle(s, before, stitch.done);
        local_triangles[last_triangle - i] = strip_triangle(s, ends - stitch.done, ends - before);
    }
    // An odd row has one segment left, between the halves.
    let odd = ends & vec2u(1u);
    let crossing = stitch.done + vec2u(odd.x, 0u);
    if odd.x == 1u { local_triangles[first_triangle + pairs] = strip_triangle(s, stitch.done, crossing); }
    if odd.y == 1u { local_triangles[last_triangle - pairs] = strip_triangle(s, crossing, stitch.done + odd); }
}

// Writes one part of a tile's pattern, or nothing if the pattern has no such part.
fn emit_pattern_part(tile: FaceTile, p: Pattern, part: u32) {
    let is_one_part = pattern_triangles(p) <= MAX_PART_TRIANGLES;
    let strips = pattern_strips(p);
    if p.sides == 0u || part >= select(strips, 1u, is_one_part) {
        return;
    }
    var output = OutputRange();
    var emitted = 0u;
    for (var index = part; index < select(part + 1u, strips, is_one_part); index++) {
        var strip = pattern_strip(p, index);
        let count = strip.outer.segments + strip.inner.segments;
        if !is_one_part {
            strip.outer.indexing = RowIndexing(0u, 0u, 1u, LOCAL_INDEX_MASK);
            strip.inner.indexing = RowIndexing(strip.outer.segments + 1u, 0u, 1u, LOCAL_INDEX_MASK);
        }
        if index == part {
            let counts = select(vec2u(count + 2u, count), vec2u(boundary_points(p) + interior_points(p), pattern_triangles(p)), is_one_part);
            output = allocate_pattern_part(tile, p.extent, counts.x, counts.y);
        }
        if output.triangles == 0u {
            return;
        }
        emit_row_vertices(tile, p, strip.outer, output.first_vertex);
        emit_row_vertices(tile, p, strip.inner, output.first_vertex);
        emit_strip_triangles(strip, output.first_triangle + emitted);
        emitted += count;
    }
}
