// Traces a ray from each texel to each of its eight neighbours in the atlas, to find the walls between them.
// A texel's word of `ray_results` gets bit LINK_CLEAR, LINK_FRONT or LINK_BACK plus the neighbour's direction, according to
// whether the ray hit nothing, a front face, or the back or inside of something. internal/trace/texelgraph reads them.
#import trace/bvh

@compute @workgroup_size(WORKGROUP_SIZE)
fn link(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.count {
        return;
    }
    let index = batch.first + id.x;
    let texel = texels[index];
    var links = 0u;
    for (var direction = 0u; direction < 8u; direction++) {
        let in_3x3 = direction + u32(direction >= 4u); // row by row, skipping the centre
        let cell = atlas_cell(vec2i(unpack_u16x2(texel.atlas_xy)) + vec2i(vec2u(in_3x3 % 3u, in_3x3 / 3u)) - 1);
        let other = select(index, cell, cell != NO_TEXEL);
        let offset = texels[other].position - texel.position;
        let distance = length(offset);
        // The ray ignores the texel's own chart, since the line between two points of a curved chart can pass under it.
        let hit = trace_ray(Ray(texel.position, offset / max(distance, 1e-20), distance, false, texel.chart, pcg_hash(texel.atlas_xy + direction)));
        var result = LINK_CLEAR;
        if hit.triangle != NO_TRIANGLE {
            let sides = triangles[hit.triangle].flags & (TRIANGLE_TWO_SIDED | TRIANGLE_SOLID);
            result = select(LINK_FRONT, LINK_BACK, hit.is_back && sides != TRIANGLE_TWO_SIDED);
        }
        links |= u32(other != index) << (result + direction);
    }
    ray_results[index] = links;
}
