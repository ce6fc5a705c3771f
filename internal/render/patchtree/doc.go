// Package patchtree is the renderer's tessellator. It runs the same sources and makes the same bisections as package tess,
// whose comment defines the terms, but it keeps its work from one frame to the next. docs/tessellation.md explains the method.
//
// In a scene with clusters, a run ends with those, which package cut adds to the same lists.
//
// # What is kept
//
// The tree's nodes are triangles of a root's domain, and runs of consecutive roots. Its leaves in view are patches.
// A diced patch has a topology: the domain coordinates of its vertices, and its triangles. That includes every bisection
// whose importance comes within a margin of the threshold, so it serves until the eye has travelled some share of its distance.
// Positions are not kept, since they are measured from the eye.
//
// # Runs and rounds
//
// A run brings the tree up to date for a view, and lists that view's triangles. Its first round starts from the kept nodes.
// If a round exceeds the budget or a buffer, the next starts from the roots at a coarser scale. The CPU records all rounds,
// and those that prove unnecessary do nothing. Where it may wait for the GPU, it searches for the scale itself, a round at a time.
//
// # Kernels
//
// They are in wgsl/render/patchtree, each in the file of its name.
//
//	Kernel            Threads              Does
//	update            1 a node             Ages and culls the kept nodes, and lists those that need work
//	Each round:
//	  classify_roots  1 a root of a mesh   Divides runs of roots into patches, and roots to split
//	  split, twice    1 a node             Splits triangles into patches, several levels at a step on a terrain
//	  dice            1 workgroup a patch  Makes a topology
//	evaluate          1 workgroup a patch  Judges, evaluates and morphs vertices; culls and lists triangles
//
// With occlusion culling, dice and evaluate pass over the patches that the previous frame hid. They run again
// after the first phase has been drawn, for those of them that it does not hide.
package patchtree
