// Package pyramid bounds the error of drawing a height field with coarse triangles, for the tessellator to look up.
//
// The terrain lies in one square of 2^n cells, which is split into two right triangles. These are refined by longest-edge bisection:
// a triangle is split through the middle of its hypotenuse. The two triangles that share a hypotenuse are that edge's diamond,
// and the edges that its bisection leads to are its descendants. Every square of side 2^level owns three edges that can be bisected:
// its diagonal, and its north and west sides.
//
// For each edge the pyramid gives an error, and the lowest, highest and steepest ground. These are nested: they include those of
// all descendants, so an edge is bisected before any that depend on it, from every viewpoint (Lindstrom and Pascucci 2002).
// Within one cell the surface is a polynomial, so the cell's curvature gives the error.
//
// There are two forms:
//
//   - [Build] makes a whole [Pyramid] for a grid in memory, which wgsl/gpuscene/terrain/whole.wgsl reads.
//   - [MeasurePage] makes the [Nodes] of one page of a paged grid, which wgsl/gpuscene/terrain/nodes.wgsl reads.
//
// Both store errors as logarithmic ten-bit codes, in units of the longer side of a full-resolution cell.
package pyramid
