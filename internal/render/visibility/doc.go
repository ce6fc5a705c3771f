// Package visibility finds the surface that each pixel sees.
//
// [Tessellation] makes the camera's triangles, [Opaque] rasterises them into a visibility buffer (Burns and Hunt 2013),
// and [Peeler] does so for one layer of blended surfaces at a time. No material is shaded here, so small and hidden triangles cost little.
package visibility
