// Package trace computes the diffuse light on a lightmap's texels, by tracing rays on the GPU.
//
// A caller describes the scene as a [Geometry] of triangles and texels, whose materials it can evaluate with a
// [SurfaceSampler], and then calls [Solve]. That uploads the geometry with a bounding volume hierarchy (package bvh),
// and runs the kernels of wgsl/trace in four steps:
//
//  1. Link: rays between neighbouring texels find the walls that light must not be filtered across (package texelgraph).
//  2. Explore: a first estimate of the light picks the bright texels for next-event estimation, and substitutes for
//     the texels that would leak light through a wall.
//  3. Bounce: a few rays from each texel are traced and recorded. Light is then passed along those same rays once for
//     each bounce, as in radiosity, which is far cheaper than tracing paths.
//  4. Gather: a final gather of many rays reads that rough solution, with more rays for the noisier texels.
//
// The result is unfiltered. It leaves out direct light from the sun and the lights, which the renderer adds.
package trace
