// Package material describes what surfaces are made of.
//
// A [Set] is a group of texture maps. [Open] reads one as it comes from Poly Haven or ambientCG, or you can fill one in with any
// [image.Image]s. A [Material] maps a set onto a surface, by a mesh's UVs or by triplanar projection, and scales its height map to
// metres:
//
//	true surface = base + unit normal * (height - Midlevel) * Relief
//
// The tessellator displaces vertices toward that surface, and parallax mapping shows the detail that the triangles leave out.
//
// The zero Material is not valid. Start from [New], or from [Rock], [Stones], [Grass] or [Snow], which need no files,
// and put the result in a scarp.Object or a terrain.Layer. A material is a small value: copy it and change it
// between frames. Copies share their set, which is uploaded once and must not change after that.
package material
