// What stands between each texel and its eight neighbours in the atlas. The answer goes in `landings`, as three
// bytes with a bit for each neighbour: nothing does; the front of something; the back or inside of something.
#import trace/trace

@compute @workgroup_size(64)
fn link(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.count {
        return;
    }
    let own = job.first + id.x;
    let texel = texels[own];
    var links = 0u;
    for (var way = 0u; way < 8u; way++) {
        let cell = way + u32(way >= 4u); // of a square of nine, less its middle
        let entry = entry_at(vec2i(halves_of(texel.place)) + vec2i(vec2u(cell % 3u, cell / 3u)) - 1);
        let other = select(own, entry, entry != NO_TEXEL);
        let offset = texels[other].position - texel.position;
        let distance = length(offset);
        // The way between two points of a curved chart can pass under it.
        let landing = trace(Ray(texel.position, offset / max(distance, 1e-20), distance, false, texel.chart, scrambled(texel.place + way)));
        var shift = way;
        if landing.triangle != NO_TRIANGLE {
            let sides = triangles[landing.triangle].flags & (TWO_SIDED | SOLID);
            shift += select(8u, 16u, landing.back && sides != TWO_SIDED);
        }
        links |= u32(other != own) << shift;
    }
    landings[own] = links;
}
