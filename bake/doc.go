// Package bake works out on the GPU the light that a renderer cannot afford in a frame: the sky's with its
// true occlusion, that of glowing surfaces, and every bounce of those, of the sun and of the lamps.
//
//	scene.Lightmap, notes, err = bake.Bake(ctx, device, scene, bake.DefaultOptions())
//
// It traces the displaced triangles that the tessellator emits, and takes their colours from the same surface
// function as the renderer. Light that comes straight from the sun and the lamps is left to the renderer.
//
// A lightmap suits the scene as it was baked. [Changes] tells when to bake again, and package lightmap stores one.
package bake
