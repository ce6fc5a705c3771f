package mesh

import "image"

// Material is a surface as a model file describes it, in glTF's metallic-roughness terms.
// Each factor multiplies its map. A nil map is absent. Start from [DefaultMaterial].
type Material struct {
	Name                string
	BaseColor           [4]float64 // Linear RGB and alpha.
	Metallic, Roughness float64
	Emission            [3]float64 // Linear RGB. It may exceed 1.

	AlbedoMap            *Texture // sRGB, with alpha.
	NormalMap            *Texture // Tangent space, green up.
	MetallicRoughnessMap *Texture // Roughness in green, metallic in blue.
	OcclusionMap         *Texture // In red.
	EmissionMap          *Texture // sRGB.
	HeightMap            *Texture // In red.

	// A height h in 0..1 displaces by DisplacementBase + DisplacementGain*h, in the mesh's units.
	// Both are zero where the file has a height map but gives it no scale.
	DisplacementBase, DisplacementGain float64

	NormalScale       float64 // Multiplies the X and Y of the normal map.
	OcclusionStrength float64 // 0 ignores the occlusion map and 1 applies it fully.
	DoubleSided       bool
	AlphaMode         AlphaMode
	AlphaCutoff       float64 // The lowest alpha that AlphaMask keeps.
}

// DefaultMaterial returns an opaque, white, rough dielectric whose factors leave maps unchanged.
func DefaultMaterial() Material {
	return Material{BaseColor: [4]float64{1, 1, 1, 1}, Roughness: 1, NormalScale: 1, OcclusionStrength: 1, AlphaCutoff: 0.5}
}

// AlphaMode says what a material's alpha does.
type AlphaMode int

// The alpha modes of glTF.
const (
	AlphaOpaque AlphaMode = iota // Alpha is ignored.
	AlphaMask                    // The surface is absent where alpha is below the cut-off.
	AlphaBlend                   // Alpha is coverage.
)

// Texture is an image with its UV transform and wrap modes. A vertex's UV is scaled, rotated and then offset, as in
// KHR_texture_transform:
//
//	u' = Offset[0] + cos(Rotation)*Scale[0]*u + sin(Rotation)*Scale[1]*v
//	v' = Offset[1] - sin(Rotation)*Scale[0]*u + cos(Rotation)*Scale[1]*v
type Texture struct {
	// Textures of one model that come from the same file share one Image, so their Images compare equal.
	Image         image.Image
	Offset, Scale [2]float64 // Writers take a Scale of all zeros as (1, 1).
	Rotation      float64    // Radians.
	WrapU, WrapV  Wrap

	// Encoded is the file that Image came from, and MIME its type, such as "image/png". Writers
	// copy it instead of encoding Image, so set it to nil when you change Image.
	Encoded []byte
	MIME    string
}

// Wrap is how a texture is sampled outside UVs of 0..1.
type Wrap int

// The wrap modes of glTF.
const (
	WrapRepeat Wrap = iota
	WrapClamp
	WrapMirror
)
