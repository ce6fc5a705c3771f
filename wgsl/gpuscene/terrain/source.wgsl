// A terrain alone, as the tessellator's source.
#import gpuscene/terrain/patches

fn source_root(index: u32) -> Patch {
    return terrain_root(index);
}

fn source_edge(p: Patch) -> Edge {
    return terrain_edge(p);
}

fn source_keeps(p: Patch) -> bool {
    return terrain_keeps(p);
}

fn source_shows(root: Patch) -> bool {
    return true;
}

fn source_face(index: u32) -> Face {
    return terrain_face(index);
}

fn source_point(root: u32, at: vec2u) -> Point {
    return terrain_point(root, at);
}

fn source_facing(root: u32) -> u32 {
    return FACING_FRONT;
}

fn source_covers(a: Vertex, b: Vertex, c: Vertex) -> bool {
    return terrain_covers(a, b, c);
}
