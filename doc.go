// Package scarp renders terrain and meshes with adaptive, displaced, crack-free tessellation on WebGPU.
//
// A [Scene] is plain data that may change freely between frames. A [Renderer] draws it on a window, on a
// texture or into an image, and keeps whatever it can from one frame to the next:
//
//	device, err := gpu.Open()
//	...
//	renderer, err := scarp.NewRenderer(device)
//	...
//	picture, err := renderer.Image(scarp.Landscape(), scarp.Shaded, 1280, 720)
//
// Start a scene of your own with [NewScene], which chooses a camera, a sun and settings to suit what it is given.
// Its parts come from other packages:
//
//   - [github.com/scarp3d/scarp/terrain] is the ground, and [github.com/scarp3d/scarp/terrain/elevation] reads it from files.
//   - [github.com/scarp3d/scarp/mesh] is the shape of an [Object], and [github.com/scarp3d/scarp/mesh/meshfile] reads and writes it.
//   - [github.com/scarp3d/scarp/material] gives both their textures and their relief.
//   - [github.com/scarp3d/scarp/scenefile] loads a whole scene from any input, as the command line does.
//   - [github.com/scarp3d/scarp/app] has a window or a canvas to draw on, and cameras to steer.
//
// You never choose a number of triangles. Each frame has just enough to stay within Scene.Tessellation.ErrorPx
// pixels of the true surface, or fewer if its budget is reached; [Renderer.Stats] tells which.
//
// Space is right-handed and in metres, with +Y up, +X east and +Z south.
// A renderer and its device belong to one goroutine at a time.
package scarp
