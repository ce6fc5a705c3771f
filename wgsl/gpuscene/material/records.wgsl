// The tables that are too long for a uniform buffer: the places of packed maps, and the materials of a scene that has many.
// They are in a texture because several kernels have no storage buffer to spare. records.go in gpumaterial gives their order.

@group(2) @binding(8) var material_records: texture_2d<u32>;

fn record_at(index: u32) -> vec4u {
    return textureLoad(material_records, vec2u(index % RECORDS_PER_ROW, index / RECORDS_PER_ROW), 0);
}

fn float_record(index: u32) -> vec4f {
    return bitcast<vec4f>(record_at(index));
}
