package material

import (
	"image"

	"github.com/scarp3d/scarp/wgsl"
)

// SurfaceFunction is WGSL that computes a material's properties at each point. File defines
//
//	fn surface(at: SurfacePoint) -> Surface
//
// as docs/materials.md describes. Materials that have the same text share one compiled copy of it.
type SurfaceFunction struct {
	File wgsl.File
	// Parameters are one to four numbers each, which the function reads as parameters.NAME: an f32 or a vector. Their values may
	// change from frame to frame without recompiling.
	Parameters map[string][]float64
	// Textures are images that the function reads as sample_texture(textures.NAME, uv, size).
	Textures map[string]Texture
}

// Texture is an image for a [SurfaceFunction]. Once drawn, the image must not change.
type Texture struct {
	Image  image.Image
	Linear bool // it holds data, and not sRGB colours
}
