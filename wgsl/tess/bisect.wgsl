// Edge bisection, the one operation of the adaptive modes, and the tests that decide whether a patch is split or diced.
#import tess/types
#import tess/view

// Two levels of bisection halve a triangle's edges, so six take a block, of factor 64, to patches of factor 8.
const BLOCK_SPLIT_LEVELS = 6u;
const MAX_PATCHES_PER_BLOCK = 64u; // 2^BLOCK_SPLIT_LEVELS

struct Halves {
    first: Patch,
    second: Patch,
}

// Cuts a patch from the middle of an edge to the opposite corner. In each half, c is the new corner and ab the side opposite it.
// A source that always chooses ab therefore gets newest-vertex bisection (Mitchell 1991), which on right isosceles triangles
// is longest-edge bisection.
fn bisect(p: Patch, edge: Edge) -> Halves {
    let t = turned(p, edge.side);
    return Halves(Patch(t.c, t.a, edge.middle, p.root), Patch(t.b, t.c, edge.middle, p.root));
}

// Whether an edge needs more than 8 or 64 segments, given its importance with that many. Its middle must also have finished morphing:
// it becomes the corner of a patch, and dicing cannot morph corners, since it does not have the vertices that they start from.
fn needs_more_segments(edge: Edge, importance_left: f32, threshold: f32) -> bool {
    return importance_left > threshold && edge.importance.x > threshold * edge.morph_span;
}

// Whether a patch has a factor above 8.
fn too_large_to_dice(edge: Edge) -> bool {
    return needs_more_segments(edge, edge.importance.y, tess_threshold());
}

// Whether a patch has a factor above 64.
fn too_large_for_block(edge: Edge) -> bool {
    return needs_more_segments(edge, edge.importance.z, tess_threshold());
}
