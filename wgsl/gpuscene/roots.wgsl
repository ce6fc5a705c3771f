// The numbering of a scene's root patches: the terrain's TERRAIN_ROOTS come first, even in a scene without a terrain.

fn is_mesh_root(root: u32) -> bool {
    return root >= TERRAIN_ROOTS;
}
