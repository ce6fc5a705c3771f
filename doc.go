// Package scarp renders terrain and meshes with adaptive, displaced, crack-free tessellation on WebGPU.
//
// A [Scene] is plain data that may change freely between frames. A [Renderer] draws it on a window,
// on a texture or into an image, and keeps whatever it can from one frame to the next:
//
//	device, err := gpu.Open()
//	...
//	renderer, err := scarp.NewRenderer(device)
//	...
//	picture, err := renderer.Image(scarp.Landscape(), scarp.Shaded, 1280, 720)
//
// Space is right-handed and in metres, with +Y up, +X east and +Z south.
package scarp
