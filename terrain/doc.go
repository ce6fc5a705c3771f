// Package terrain describes a terrain: a grid of heights with a scale, materials and overlays.
//
// A [Grid] holds the samples, and a [Terrain] gives them a scale, [Layer]s of materials and an [Overlay].
// There are four ways to make one:
//
//   - package elevation opens a file, a folder of tiles or a URL, at its true scale;
//   - [NewGrid] and [New] take a []float32;
//   - [FromFunc] samples a function of x and z;
//   - [OpenGrid] reads a [Raster] of your own, which may be larger than memory: such a grid is paged, or read in parts on demand.
//
// Pass it to scarp.NewScene to draw it. [Terrain.HeightAt], [Terrain.NormalAt] and [Terrain.Raycast] query the same surface
// on the CPU, with points and directions of type scarp.Vec3. [Grid.Edit] changes it between frames.
//
// The terrain is centred on the origin, with +X east and +Z south. Sample (col, row) of a w x h grid lies at
//
//	x = (col - (w-1)/2) * CellSize[0]
//	z = (row - (h-1)/2) * CellSize[1]
//	y = (value * HeightScale + HeightOffset) * Exaggeration
package terrain
