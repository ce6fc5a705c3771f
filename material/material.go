// Package material describes what surfaces are made of.
//
// A [Set] is a group of images, such as a download from Poly Haven or ambientCG. A [Material] lays a set
// onto a surface by triplanar projection and gives its height map a depth in metres:
//
//	true surface = base + unit normal * (height - Midlevel) * Relief
//
// The tessellator displaces vertices toward that surface, and parallax marches each pixel the rest of the way.
package material

import "image"

// Set is a group of images that repeat together. Any of them may be nil, and their sizes may differ.
// Once drawn, a set and its images must not change: make a new set instead.
type Set struct {
	Albedo image.Image // sRGB; the others are linear
	Normal image.Image // tangent space; without one, the slope of Height stands in
	Height image.Image

	// Occlusion is read from the red channel, Roughness from green and Metallic from blue,
	// so all three can be grey images or one packed image.
	Occlusion, Roughness, Metallic image.Image

	// DirectX says that green in Normal points down the image.
	DirectX bool
	// Files names the file of each role, for a set that was read from files.
	Files map[string]string
}

// Material is a texture set and the way that it lies on a surface.
type Material struct {
	Textures *Set // nil for a plain surface
	Top      *Set // if not nil, replaces Textures where the surface faces up

	Color     [3]float64 `key:"color" range:"0,16" help:"Linear red, green and blue that multiply the albedo"`
	TileSize  float64    `key:"tile_size" range:"0.001,1000000" unit:"m" help:"Width of one repeat of the textures"`
	Relief    float64    `key:"relief" range:"0,10000" unit:"m" help:"Distance from height 0 to height 1; 0 turns relief off"`
	Midlevel  float64    `key:"midlevel" range:"0,1" help:"The height that lies on the base surface"`
	Displace  bool       `key:"displace" help:"Move vertices by the relief; if false, parallax alone shows it"`
	Variation float64    `key:"variation" range:"0,1" help:"Strength of the magnified maps and mottling that stand in for the textures from afar"`
	Parallax  Parallax   `key:"parallax"`
	Triplanar Triplanar  `key:"triplanar"`
}

// ParallaxMode is a way of finding where a pixel's ray meets the relief.
type ParallaxMode string

// Parallax modes.
const (
	ParallaxOcclusion ParallaxMode = "occlusion" // equal steps, then the crossing of the last two
	ParallaxOff       ParallaxMode = "off"
)

// Parallax shows the relief that the geometry leaves out.
type Parallax struct {
	Mode  ParallaxMode `key:"mode" oneof:"occlusion,off" help:"How pixels find the relief that the geometry leaves out"`
	Steps int          `key:"steps" range:"1,256" help:"Most steps of the march"`
}

// Triplanar shapes the blend between the three projections.
type Triplanar struct {
	Offset         float64 `key:"offset" range:"0,0.5" help:"Taken from each projection's weight, which narrows the blend"`
	Exponent       float64 `key:"exponent" range:"1,8" help:"Power of the weights, which sharpens the blend"`
	HeightStrength float64 `key:"height_strength" range:"0,0.99" help:"How far high points of a projection win over the others"`
}

// New returns a material that suits a set of ground textures. The set may be nil.
func New(textures *Set) Material {
	return Material{
		Textures: textures, Color: [3]float64{1, 1, 1},
		TileSize: 2.5, Relief: 0.12, Midlevel: 0.5, Displace: true, Variation: 0.6,
		Parallax:  Parallax{Mode: ParallaxOcclusion, Steps: 10},
		Triplanar: Triplanar{Offset: 0.25, Exponent: 2, HeightStrength: 0.5},
	}
}

// sets returns the sets of the side and the top projections.
func (m *Material) sets() [2]*Set {
	if m.Top == nil {
		return [2]*Set{m.Textures, m.Textures}
	}
	return [2]*Set{m.Textures, m.Top}
}
