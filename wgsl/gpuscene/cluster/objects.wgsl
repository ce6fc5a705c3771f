// The table of objects and of scatters. Package gpucluster fills it, and describes its layout.

@group(0) @binding(AT_OBJECT_TABLE) var<storage, read> object_table: array<vec4u>;

fn table_floats(row: u32) -> vec4f {
    return bitcast<vec4f>(object_table[row]);
}

// One of the words from a row on.
fn table_word(row: u32, index: u32) -> u32 {
    let words = object_table[row + index / 4u];
    let pair = select(words.xy, words.zw, (index & 2u) != 0u);
    return select(pair.x, pair.y, (index & 1u) != 0u);
}

// The output function of PCG, as a hash (Jarzynski and Olano 2020).
fn hash_word(word: u32) -> u32 {
    let state = word * 747796405u + 2891336453u;
    let mixed = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
    return (mixed >> 22u) ^ mixed;
}

// From 0 to just under 1.
fn random_share(hash: u32) -> f32 {
    return f32(hash >> 8u) / 16777216.0;
}
