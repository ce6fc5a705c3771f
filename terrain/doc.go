// Package terrain turns a grid of heights into a surface for the tessellator.
//
// A [Grid] holds the samples, and a [Terrain] gives them a scale, [Layer]s of materials and an [Overlay].
// There are four ways to get one:
//
//   - package elevation opens a file, a folder of tiles or a URL, at its true scale;
//   - [NewGrid] and [New] take a []float32;
//   - [FromFunc] samples a function of x and z;
//   - [OpenGrid] pages a [Raster] of your own, which may be larger than memory.
//
// Hand it to scarp.NewScene to draw it. [Terrain.HeightAt], [Terrain.NormalAt] and [Terrain.Raycast] describe
// the same surface on the CPU, and [Grid.Edit] changes it between frames. Their points and directions are scarp.Vec3.
//
// The terrain is centred on the origin, with +X east and +Z south. Sample (col, row) of a w x h grid lies at
//
//	x = (col - (w-1)/2) * CellSize[0]
//	z = (row - (h-1)/2) * CellSize[1]
//	y = (value * HeightScale + HeightOffset) * Exaggeration
package terrain
