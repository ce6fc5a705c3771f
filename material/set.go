package material

import "image"

// Set is a group of images that repeat together. Any of them may be nil, and their sizes may differ.
// Once drawn, a set and its images must not change: make a new set instead.
type Set struct {
	Albedo   image.Image // sRGB
	Emission image.Image // sRGB
	Normal   image.Image // tangent space; if nil, normals come from the slope of Height

	// These are linear, and each uses one channel of its image, so they can be grey images or share a packed one. If Opacity is
	// nil, the alpha of Albedo is used.
	Height, Occlusion, Roughness, Metallic, Opacity image.Image

	// The channel of each of those maps. With ChannelAuto, Occlusion and Opacity are in red, Height and Roughness in green and
	// Metallic in blue, as in glTF.
	HeightChannel, OcclusionChannel, RoughnessChannel, MetallicChannel, OpacityChannel Channel

	// HeightCube, if all six are given, replaces Height on meshes. It is looked up by the direction
	// from the mesh's origin, as a GPU's cube map is: +X, -X, +Y, -Y, +Z, -Z.
	HeightCube [6]image.Image

	// The detail maps repeat at their own rate, which [Detail] gives. DetailAlbedo is sRGB and multiplies Albedo, with grey 128 as
	// 1. DetailNormal adds to Normal. DetailMask uses the same UVs as Albedo, and its red channel weights the other two.
	DetailAlbedo, DetailNormal, DetailMask image.Image

	// Smoothness says that Roughness holds smoothness, or gloss, which is 1 - roughness.
	Smoothness bool
	// DirectX says that green in Normal and DetailNormal points down the image.
	DirectX bool

	// Files names the file of each role, and Notes says what the reader decided, for a set that was read from files.
	Files map[string]string
	Notes []string
}

// Channel is one channel of an image.
type Channel int

// Channels.
const (
	ChannelAuto Channel = iota // the usual one for the map
	ChannelRed
	ChannelGreen
	ChannelBlue
	ChannelAlpha
)
