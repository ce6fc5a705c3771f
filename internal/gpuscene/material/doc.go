// Package gpumaterial keeps a scene's materials on the GPU, for the shaders in wgsl/gpuscene/material.
//
// A [Table] has three parts:
//
//   - Texture arrays, with a layer for each texture set. They are built once, so a scene with other sets needs a new table.
//   - Uniform buffers with each material's settings. These follow every [Table.Update].
//   - Users' displacement and surface functions, rewritten so that they can share one shader.
//
// Shaders are specialised to the features that the materials use, through [Table.Program] and [Table.ShadingProgram].
//
// The table also measures its height maps for the tessellator: how far they displace a surface, and the error that is left
// by triangles of a given size. A "repeat" is one copy of a material's maps, from 0 to 1 in UVs.
package gpumaterial
