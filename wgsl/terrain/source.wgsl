// A terrain alone, as the tessellator's source.
#import terrain/patches

fn source_root(index: u32) -> Patch {
    return terrain_root(index);
}

fn source_edge(p: Patch) -> Edge {
    return terrain_edge(p);
}

fn source_keeps(p: Patch) -> bool {
    return terrain_keeps(p);
}

fn source_point(root: u32, at: vec2u) -> Point {
    return terrain_point(at);
}
