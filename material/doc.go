// Package material describes what surfaces are made of.
//
// A [Set] is a group of images, such as a download from Poly Haven or ambientCG. A [Material] lays a set onto
// a surface, by a mesh's UVs or by triplanar projection, and gives its height map a depth in metres:
//
//	true surface = base + unit normal * (height - Midlevel) * Relief
//
// The tessellator displaces vertices toward that surface, and parallax marches each pixel the rest of the way.
package material
