// Package material describes what surfaces are made of.
//
// A [Set] is a group of images, such as a download from Poly Haven or ambientCG. A [Material] lays a set onto
// a surface, by a mesh's UVs or by triplanar projection, and gives its height map a depth in metres:
//
//	true surface = base + unit normal * (height - Midlevel) * Relief
//
// The tessellator displaces vertices toward that surface, and parallax marches each pixel the rest of the way.
package material

import (
	"image"

	"github.com/scarp3d/scarp/wgsl"
)

// Set is a group of images that repeat together. Any of them may be nil, and their sizes may differ.
// Once drawn, a set and its images must not change: make a new set instead.
type Set struct {
	Albedo image.Image // sRGB; the others are linear
	Normal image.Image // tangent space; without one, the slope of Height stands in
	Height image.Image

	// HeightChannel is the channel of Height, or of HeightCube, that holds the heights.
	HeightChannel Channel
	// HeightCube, if all six are given, replaces Height on meshes. It is looked up by the direction
	// from the mesh's origin, as a GPU's cube map is: +X, -X, +Y, -Y, +Z, -Z.
	HeightCube [6]image.Image

	// Occlusion is read from the red channel, Roughness from green and Metallic from blue,
	// so all three can be grey images or one packed image.
	Occlusion, Roughness, Metallic image.Image

	// DirectX says that green in Normal points down the image.
	DirectX bool
	// Files names the file of each role, for a set that was read from files.
	Files map[string]string
}

// Channel is one channel of an image.
type Channel int

// Channels.
const (
	ChannelGreen Channel = iota
	ChannelRed
	ChannelBlue
	ChannelAlpha
)

// Material is a texture set and the way that it lies on a surface.
type Material struct {
	Textures *Set // nil for a plain surface
	Top      *Set // if not nil, replaces Textures where the surface faces up

	// Function, if not nil, replaces the height map on meshes. It is WGSL that defines
	//
	//	fn displacement(position: vec3f, normal: vec3f, uv: vec2f) -> f32
	//
	// which takes a point of the mesh in the mesh's own space, and returns a height from 0 to 1.
	// TileSize must be the shortest wavelength in it, since that decides the level of detail.
	Function *wgsl.File

	Mapping   Mapping    `key:"mapping" oneof:"auto,uv,triplanar" help:"How textures lie on the surface; auto takes UVs where a mesh has them"`
	UV        Placement  `key:"uv"`
	Metallic  float64    `key:"metallic" range:"0,1" help:"Multiplies the metallic map, or is the value where there is none"`
	Roughness float64    `key:"roughness" range:"0,1" help:"Likewise for roughness"`
	Normals   Normals    `key:"normals" oneof:"auto,height,flat" help:"The normal map if there is one, the slope of the heights, or the triangles as drawn"`
	Cull      Cull       `key:"cull" oneof:"back,front,none" help:"Which side of a mesh is not drawn"`
	FrontFace Winding    `key:"front_face" oneof:"ccw,cw" help:"The order of a face's corners as seen from its front"`
	Color     [3]float64 `key:"color" range:"0,16" help:"Linear red, green and blue that multiply the albedo"`
	TileSize  float64    `key:"tile_size" range:"0.001,1000000" unit:"m" help:"Width of one repeat of projected textures"`
	Relief    float64    `key:"relief" range:"0,10000" unit:"m" help:"Distance from height 0 to height 1; 0 turns relief off"`
	Midlevel  float64    `key:"midlevel" range:"0,1" help:"The height that lies on the base surface"`
	Displace  bool       `key:"displace" help:"Move vertices by the relief; if false, parallax alone shows it"`
	Variation float64    `key:"variation" range:"0,1" help:"Strength of the magnified maps and mottling that stand in for the textures from afar"`
	Parallax  Parallax   `key:"parallax"`
	Triplanar Triplanar  `key:"triplanar"`
}

// Mapping is a way of laying textures on a surface.
type Mapping string

// Mappings. Terrain, and a mesh without UVs, are always triplanar.
const (
	MappingAuto      Mapping = "auto"
	MappingUV        Mapping = "uv"
	MappingTriplanar Mapping = "triplanar" // in world space
)

// Placement moves a mesh's UVs, for every map alike: scaled, then rotated, then offset.
type Placement struct {
	Scale    [2]float64 `key:"scale" range:"-1000000,1000000" help:"Repeats across the UV square"`
	Offset   [2]float64 `key:"offset" range:"-1000000,1000000" help:"Added to the UVs"`
	Rotation float64    `key:"rotation" range:"-36000,36000" unit:"degrees" help:"Turns the UVs counter-clockwise, as in glTF"`
	WrapU    Wrap       `key:"wrap_u" oneof:"repeat,clamp,mirror" help:"What shows beyond the image's sides"`
	WrapV    Wrap       `key:"wrap_v" oneof:"repeat,clamp,mirror" help:"What shows beyond its top and bottom"`
}

// Wrap is what a texture shows outside 0..1.
type Wrap string

// Wraps.
const (
	Repeat Wrap = "repeat"
	Clamp  Wrap = "clamp"
	Mirror Wrap = "mirror"
)

// Normals is a source of shading normals. Each slope is applied once, whichever it is.
type Normals string

// Sources of normals.
const (
	NormalsAuto   Normals = "auto" // the normal map, or without one the heights
	NormalsHeight Normals = "height"
	NormalsFlat   Normals = "flat"
)

// Cull is the side of a mesh that is not drawn.
type Cull string

// Cull modes.
const (
	CullBack  Cull = "back"
	CullFront Cull = "front"
	CullNone  Cull = "none"
)

// Winding is the order of a face's corners as seen from its front. A mirroring transform does not change the front.
type Winding string

// Windings.
const (
	CounterClockwise Winding = "ccw"
	Clockwise        Winding = "cw"
)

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
	m := Material{
		Mapping: MappingAuto, UV: Placement{Scale: [2]float64{1, 1}, WrapU: Repeat, WrapV: Repeat},
		Roughness: 0.6, Normals: NormalsAuto, Cull: CullBack, FrontFace: CounterClockwise,
		Textures: textures, Color: [3]float64{1, 1, 1},
		TileSize: 2.5, Relief: 0.12, Midlevel: 0.5, Displace: true, Variation: 0.6,
		Parallax:  Parallax{Mode: ParallaxOcclusion, Steps: 10},
		Triplanar: Triplanar{Offset: 0.25, Exponent: 2, HeightStrength: 0.5},
	}
	if textures != nil && textures.Metallic != nil {
		m.Metallic = 1
	}
	if textures != nil && textures.Roughness != nil {
		m.Roughness = 1
	}
	return m
}

// sets returns the sets of the side and the top projections.
func (m *Material) sets() [2]*Set {
	if m.Top == nil {
		return [2]*Set{m.Textures, m.Textures}
	}
	return [2]*Set{m.Textures, m.Top}
}
