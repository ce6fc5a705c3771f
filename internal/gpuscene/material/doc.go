// Package gpumaterial keeps a scene's materials on the GPU, for the shaders in wgsl/gpuscene/material.
//
// A [Table] has three parts:
//
//   - Texture arrays, in which every map has its own size. A scene with other sets needs a new table. If the maps do not fit in
//     their memory, mips are left out as [Table.Demand] says.
//   - Each material's settings, in uniform buffers or, for many materials, in a texture. These follow every [Table.Update].
//   - Users' displacement and surface functions, rewritten so that they can share one shader.
//
// Shaders are specialised to the features that the materials use, through [Table.Program] and [Table.ShadingProgram].
//
// The table also measures its height maps for the tessellator: how far they displace a surface, and the error that is left
// by triangles of a given size. A "repeat" is one copy of a material's maps, from 0 to 1 in UVs.
package gpumaterial
