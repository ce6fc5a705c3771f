// Package gpumesh keeps a scene's meshes on the GPU, as a source of patches for the tessellator.
// The shaders in wgsl/gpuscene/mesh read it.
//
// [Meshes] has two buffers. The geometry buffer holds each mesh's faces and vertices once, however many instances it has.
// The instance buffer holds the transforms and materials of the instances. The shaders subtract the eye,
// so an instance is written when it is first placed, and again only if it moves.
//
// A displaced mesh would crack where neighbouring faces disagree: at UV seams, poles and hard edges. So each mesh is welded first,
// and one face is made the owner of each edge and corner. The other faces evaluate their points there in the owner's coordinates.
package gpumesh
