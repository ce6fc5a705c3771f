// Package generate makes the built-in landscape: an eroded mountain range and four tiling materials.
// Every result depends on its size argument alone.
//
// [Mountains] starts from fixed ridge and valley lines (base_shape.go), and refines them on four successively finer
// grids. At each it adds noise and gullies, and runs stream-power erosion with hillslope diffusion. Rivers, rock strata and
// talus from thermal erosion are each added on one of those grids.
//
// [Rock] and [Stones] rasterise convex boulders into a height map, [Grass] rasterises blades, and [Snow] is shaped noise.
// Each then derives its normals and ambient occlusion from its heights, and is encoded as [Maps].
//
// Lengths are in metres, a slope is rise over run, and a cell is the spacing of the grid at hand. Constants were tuned by
// eye unless a comment gives another reason. Seeds and the keys given to fork are arbitrary.
//
// Stored bakes hold hashes of this package's output. Any change to it, even in rounding, makes them stale.
package generate
