// The numbering of a scene's root patches: the terrain's TERRAIN_ROOTS come first, even in a scene without a terrain.

fn is_mesh_root(root: u32) -> bool {
    return root >= TERRAIN_ROOTS;
}

// A cluster's triangle is not a root patch. Where a root is wanted, it has this plus its number in the frame, after the terrain's.
const CLUSTER_ROOT = 1u << 31u;

fn is_cluster_root(root: u32) -> bool {
    return CLUSTERS && root >= CLUSTER_ROOT;
}

// What a triangle's material does with alpha.
const ALPHA_NONE = 0u;
const ALPHA_PLAIN = 1u; // it is cut out by a map at the mesh's UVs
const ALPHA_OTHER = 2u; // it is blended, or cut out in any other way

// Marks the water's vertices. It takes the place of a terrain vertex's displacement, which is never so large.
const WATER_DATA = vec3f(0.0, 50000.0, 0.0);
