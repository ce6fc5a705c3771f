package material

import "github.com/scarp3d/scarp/wgsl"

// Material is a texture set with its mapping, displacement and shading parameters. Start from [New].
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
	// Surface, if not nil, runs after the maps are sampled and can override any property.
	Surface *SurfaceFunction

	Mapping   Mapping    `key:"mapping" oneof:"auto,uv,triplanar,biplanar" when:"$textures" level:"basic" help:"How textures lie on the surface; auto takes UVs where a mesh has them"`
	UV        Placement  `key:"uv" when:"$textures && !$projected"`
	Metallic  float64    `key:"metallic" range:"0,1" level:"basic" help:"Multiplies the metallic map, or is the value where there is none"`
	Roughness float64    `key:"roughness" range:"0,1" level:"basic" help:"Multiplies the roughness map, or is the value where there is none"`
	Normals   Normals    `key:"normals" oneof:"auto,height,flat" help:"The normal map if there is one, the slope of the heights, or the triangles as drawn"`
	Cull      Cull       `key:"cull" oneof:"back,front,none" when:"$mesh" help:"Which side of a mesh is not drawn"`
	FrontFace Winding    `key:"front_face" oneof:"ccw,cw" when:"$mesh" help:"The order of a face's corners as seen from its front"`
	Color     [3]float64 `key:"color" range:"0,16" level:"basic" help:"Linear red, green and blue that multiply the albedo"`
	TileSize  float64    `key:"tile_size" range:"0.001,1000000" unit:"m" when:"$textures && $projected || $height_function" level:"basic" help:"Width of one repeat of projected textures"`
	Relief    float64    `key:"relief" range:"0,10000" unit:"m" when:"$heights" level:"basic" help:"Distance from height 0 to height 1; 0 turns relief off"`
	Midlevel  float64    `key:"midlevel" range:"0,1" when:"$heights && relief!=0" level:"basic" help:"The height that lies on the base surface"`
	Displace  bool       `key:"displace" when:"$heights && relief!=0" level:"basic" help:"Move vertices by the relief; if false, parallax alone shows it"`
	Variation float64    `key:"variation" range:"0,1" when:"$textures" help:"Strength of the magnified maps and mottling that stand in for the textures from afar"`
	Parallax  Parallax   `key:"parallax" when:"$heights && relief!=0"`
	Triplanar Triplanar  `key:"triplanar" when:"$textures && $projected"`

	Hex               Hex        `key:"hex" when:"$textures"`
	Detail            Detail     `key:"detail" when:"$detail_maps"`
	NormalScale       float64    `key:"normal_scale" range:"-16,16" when:"$normal_map" help:"Multiplies the tilt of the normal map"`
	OcclusionStrength float64    `key:"occlusion_strength" range:"0,1" when:"$occlusion_map" help:"How far the occlusion map applies"`
	Emission          [3]float64 `key:"emission" range:"0,1000000" help:"Linear radiance that multiplies the emission map, or is the value where there is none"`
	Translucency      float64    `key:"translucency" range:"0,1" when:"$mesh" help:"How much light comes through from behind, as through a leaf"`
	Sway              float64    `key:"sway" range:"0,1" when:"$mesh" help:"How far a wind of 10 m/s moves the object's top, as a share of its height"`
	Alpha             Alpha      `key:"alpha" when:"$mesh"`
	Order             int        `key:"order" range:"-100,100" when:"$mesh && alpha.mode=blend" help:"A higher order is drawn later, and so over a lower one"`
}

// Normals is the source of shading normals. Whichever is chosen, the relief's slope is applied only once.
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

// AlphaMode is what a material's alpha does.
type AlphaMode string

// Alpha modes.
const (
	AlphaOpaque AlphaMode = "opaque" // alpha is ignored
	AlphaCutout AlphaMode = "cutout" // the surface is absent where alpha is under the cutoff
	AlphaBlend  AlphaMode = "blend"  // alpha is coverage
)

// Alpha controls a mesh's transparency.
type Alpha struct {
	Mode    AlphaMode `key:"mode" oneof:"opaque,cutout,blend" help:"Whether alpha is ignored, cuts holes, or lets what is behind show through"`
	Cutoff  float64   `key:"cutoff" range:"0,1" when:"mode=cutout" help:"The lowest alpha that cutout keeps"`
	Opacity float64   `key:"opacity" range:"0,1" when:"mode!=opaque" help:"Multiplies the opacity map, or is the alpha where there is none"`
}

// Detail controls how a set's detail maps are blended over its main maps.
type Detail struct {
	Scale       [2]float64 `key:"scale" range:"0.001,10000" help:"Repeats of the detail maps in one repeat of the others"`
	Albedo      float64    `key:"albedo" range:"0,1" help:"How far the detail albedo applies"`
	NormalScale float64    `key:"normal_scale" range:"-16,16" help:"Multiplies the tilt of the detail normal map"`
}

// New returns a material that suits a set of ground textures. The set may be nil.
func New(textures *Set) Material {
	m := Material{
		Mapping: MappingAuto, UV: Placement{Scale: [2]float64{1, 1}, WrapU: Repeat, WrapV: Repeat},
		Roughness: 0.6, Normals: NormalsAuto, Cull: CullBack, FrontFace: CounterClockwise,
		Textures: textures, Color: [3]float64{1, 1, 1},
		TileSize: 2.5, Relief: 0.12, Midlevel: 0.5, Displace: true, Variation: 0.6,
		Parallax:    Parallax{Mode: ParallaxOcclusion, Steps: 10, SearchSteps: 3, Bias: 0.42, Shadows: true},
		Triplanar:   Triplanar{Offset: 0.25, Exponent: 2, HeightStrength: 0.5, Normals: BlendWhiteout, Space: SpaceWorld},
		Hex:         Hex{Size: 1, Rotation: 180, Sharpness: 7},
		Detail:      Detail{Scale: [2]float64{8, 8}, Albedo: 1, NormalScale: 1},
		Alpha:       Alpha{Mode: AlphaOpaque, Cutoff: 0.5, Opacity: 1},
		NormalScale: 1, OcclusionStrength: 1,
	}
	if textures == nil {
		return m
	}
	if textures.Metallic != nil {
		m.Metallic = 1
	}
	if textures.Roughness != nil {
		m.Roughness = 1
	}
	if textures.Emission != nil {
		m.Emission = [3]float64{1, 1, 1}
	}
	if textures.Opacity != nil {
		m.Alpha.Mode = AlphaCutout
	}
	return m
}
