// Package heightfield stores a terrain's heights on the CPU. Package terrain gives it a public face and a scale in metres,
// and package gputerrain uploads it.
//
// A [Grid] is a rectangle of samples, in whatever unit its source uses. A cell is the square between four samples, and has the
// coordinates of its north-west one. Columns run east and rows run south. A NaN sample is nodata, and the cells around it are a hole.
//
// A small grid is one [Tile] in memory. A large one is paged: its [Pager] reads a [Raster] on demand, as a quadtree of [Page]s
// that [Layout] describes. [Grid.Edit] changes either kind, and records where, so that users can update only that part.
//
// The packages below this one are:
//
//   - pyramid, which bounds the error of drawing a grid with fewer triangles;
//   - placement, which finds where an image lies on a grid;
//   - limits, the maximum sizes of grids and their files;
//   - rect, helpers for rectangles.
package heightfield
