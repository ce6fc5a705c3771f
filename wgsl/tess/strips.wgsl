// Emits a pattern's strips into the slots, vertices and triangles that place, morph and cull take.
//
// A pattern of up to SMALL_PATTERN triangles is one part, whose strips share their vertices. In a larger
// one each strip is a part. A part has one thread and one slot.
#import tess/pattern
#import tess/store

// One of the 4^level equal patches that a face is split into.
struct Tile {
    face: Face,
    corner: vec2u, // where its (0, 0) lies in the face's domain
    turned: bool,  // by half a turn, as the triangles between the upright ones are
}

fn tile_of(face: Face, level: u32, index: u32) -> Tile {
    let across = 1u << level;
    let cell = vec2u(index % across, index / across);
    let is_turned = face.sides == 3u && cell.x + cell.y >= across;
    return Tile(face, select(cell, across - cell, is_turned) * (DOMAIN_ONE >> level), is_turned);
}

// t * size / DOMAIN_ONE for a size up to 2^31, in limbs of 15 bits. It is rounded from
// the nearer end, so that mirrored points stay mirrored.
fn stretched(t: vec2u, size: vec2u) -> vec2u {
    let near = min(t, DOMAIN_ONE - t);
    let limb = 0x8000u;
    let middle = (near / limb) * (size % limb) + (near % limb) * (size / limb) + (near % limb) * (size % limb) / limb;
    let product = (near / limb) * (size / limb) + (middle + limb / 2u) / limb;
    return select(size - product, product, near == t);
}

fn tile_at(tile: Tile, point: vec2u) -> vec2u {
    return tile.face.origin + stretched(select(tile.corner + point, tile.corner - point, tile.turned), tile.face.size);
}

// All parts of a tile have these corners, and so get the same hash.
fn patch_of(tile: Tile, extent: u32) -> Patch {
    return Patch(Corner(tile_at(tile, vec2u(0u)), vec3f()), Corner(tile_at(tile, vec2u(extent, 0u)), vec3f()),
        Corner(tile_at(tile, vec2u(0u, extent)), vec3f()), tile.face.root);
}

// Makes room for a part. Should there be none, it returns no triangles.
fn claim_share(tile: Tile, extent: u32, vertex_count: u32, triangle_count: u32) -> Share {
    let slot = atomicAdd(&tess_state.patches, 1u);
    if slot >= tess_view.patch_room {
        return Share();
    }
    var share = Share(atomicAdd(&tess_state.vertices, vertex_count), atomicAdd(&tess_state.triangles, triangle_count),
        vertex_count, triangle_count);
    if share.first_vertex + vertex_count > tess_view.vertex_room || share.first_triangle + triangle_count > tess_view.triangle_room {
        share = Share();
    }
    store_patch(slot, patch_of(tile, extent));
    slots[slot].share = share;
    return share;
}

fn emit_row(tile: Tile, p: Pattern, row: Row, first_vertex: u32) {
    let tag = tag_of(patch_of(tile, p.extent));
    for (var i = 0u; i <= row.segments; i++) {
        write_vertex(first_vertex + row_number(row, i), tile.face.root, tile_at(tile, row_point(p, row, i)), tag);
    }
}

// The triangle between two rungs of a strip, each an outer and an inner point. They differ by one segment.
fn strip_triangle(s: Strip, before: vec2u, after: vec2u) -> u32 {
    let ahead = select(row_number(s.inner, after.y), row_number(s.outer, after.x), after.x != before.x);
    return pack_local(vec3u(row_number(s.outer, before.x), ahead, row_number(s.inner, before.y)));
}

fn emit_triangles(s: Strip, first_triangle: u32) {
    let ends = vec2u(s.outer.segments, s.inner.segments);
    let last_triangle = first_triangle + ends.x + ends.y - 1u;
    let pairs = ends.x / 2u + ends.y / 2u;
    var stitch = first_stitch(s);
    for (var i = 0u; i < pairs; i++) {
        let before = stitch.done;
        stitch = next_stitch(s, stitch);
        triangles[first_triangle + i] = strip_triangle(s, before, stitch.done);
        triangles[last_triangle - i] = strip_triangle(s, ends - stitch.done, ends - before);
    }
    // An odd row has one segment left, between the halves.
    let odd = ends & vec2u(1u);
    let rung = stitch.done + vec2u(odd.x, 0u);
    if odd.x == 1u { triangles[first_triangle + pairs] = strip_triangle(s, stitch.done, rung); }
    if odd.y == 1u { triangles[last_triangle - pairs] = strip_triangle(s, rung, stitch.done + odd); }
}

// Does nothing for a part that the pattern does not have.
fn emit_part(tile: Tile, p: Pattern, part: u32) {
    let small = pattern_triangles(p) <= SMALL_PATTERN;
    let strips = pattern_strips(p);
    if p.sides == 0u || part >= select(strips, 1u, small) {
        return;
    }
    var share = Share();
    var emitted = 0u;
    for (var index = part; index < select(part + 1u, strips, small); index++) {
        var strip = pattern_strip(p, index);
        let count = strip.outer.segments + strip.inner.segments;
        if !small {
            strip.outer.numbering = Numbering(0u, 0u, 1u, LOCAL_MASK);
            strip.inner.numbering = Numbering(strip.outer.segments + 1u, 0u, 1u, LOCAL_MASK);
        }
        if index == part {
            let needs = select(vec2u(count + 2u, count), vec2u(boundary_points(p) + interior_points(p), pattern_triangles(p)), small);
            share = claim_share(tile, p.extent, needs.x, needs.y);
        }
        if share.triangles == 0u {
            return;
        }
        emit_row(tile, p, strip.outer, share.first_vertex);
        emit_row(tile, p, strip.inner, share.first_vertex);
        emit_triangles(strip, share.first_triangle + emitted);
        emitted += count;
    }
}
