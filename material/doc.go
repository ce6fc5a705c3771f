// Package material describes what surfaces are made of.
//
// A [Set] is a group of images. [Open] reads one as it comes from Poly Haven or ambientCG, or you can fill one in
// with any [image.Image]s. A [Material] lays a set onto a surface, by a mesh's UVs or by triplanar projection,
// and gives its height map a depth in metres:
//
//	true surface = base + unit normal * (height - Midlevel) * Relief
//
// The tessellator displaces vertices toward that surface, and parallax marches each pixel the rest of the way.
//
// The zero Material is not valid. Start from [New], or from [Rock], [Stones], [Grass] or [Snow], which need no files,
// and put the result in a scarp.Object or a terrain.Layer. A material is a small value: copy it and change it
// between frames. Copies share their set, which is uploaded once and must not change after that.
package material
