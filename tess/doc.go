// Package tess is a tessellation stage for WebGPU, made of compute shaders.
//
// A [Source] describes a surface: a few coarse triangles, and WGSL that gives the true position
// and the error anywhere on them. For each view, [Tessellator.Run] bisects the triangles until the
// error on screen is small enough, culls, and leaves a vertex buffer, an index buffer and the arguments
// of one indirect draw. Nothing is read back, so the CPU never waits.
//
// Whether an edge is bisected depends on that edge alone, and its new vertex is placed from exact
// coordinates, so the triangles on its two sides always meet.
//
// A program that draws with package scarp only meets [Settings] and [Culling], in its scene. One that has
// its own renderer makes a tessellator with [New], runs it for a [View] such as [Perspective] gives, and draws
// its three buffers; examples/tessonly does that with a whole source. [DicePatch] shows the patterns of uniform mode.
package tess
