// Package bake computes a lightmap by tracing rays on the GPU. A lightmap holds the diffuse light that is too costly
// to find in each frame: light from the sky with its true occlusion, light from emissive surfaces, and the bounces of all light.
//
//	scene.Lightmap, notes, err = bake.Bake(ctx, device, scene, bake.DefaultOptions())
//
// The baker traces the displaced triangles that the tessellator emits, and evaluates their materials with the renderer's
// own shaders. Direct light from the sun and the scene's lights is left to the renderer.
//
// A lightmap is right only for the scene as it was baked. [Changes] says when to bake again, and package lightmap
// writes and reads the result.
package bake
