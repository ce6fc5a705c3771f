// The numbering of a scene's root patches: the terrain's TERRAIN_ROOTS come first, even in a scene without a terrain.

fn is_mesh_root(root: u32) -> bool {
    return root >= TERRAIN_ROOTS;
}

// Marks the water's vertices. It takes the place of a terrain vertex's displacement, which is never so large.
const WATER_DATA = vec3f(0.0, 50000.0, 0.0);
