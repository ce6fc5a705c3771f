package material

// Mapping is how texture coordinates are found for a surface.
type Mapping string

// Mappings. Terrain and meshes without UVs use triplanar mapping, unless biplanar is chosen.
const (
	MappingAuto      Mapping = "auto"
	MappingUV        Mapping = "uv"
	MappingTriplanar Mapping = "triplanar"
	MappingBiplanar  Mapping = "biplanar" // only the two strongest of the three projections (Quilez, 2020)
)

// Projected reports whether the mapping ignores a mesh's UVs.
func (m Mapping) Projected() bool { return m == MappingTriplanar || m == MappingBiplanar }

// Placement transforms a mesh's UVs for all maps: they are scaled, then rotated, then offset.
type Placement struct {
	Scale    [2]float64 `key:"scale" range:"-1000000,1000000" level:"basic" help:"Repeats across the UV square"`
	Offset   [2]float64 `key:"offset" range:"-1000000,1000000" help:"Added to the UVs"`
	Rotation float64    `key:"rotation" range:"-36000,36000" unit:"degrees" help:"Turns the UVs counter-clockwise, as in glTF"`
	WrapU    Wrap       `key:"wrap_u" oneof:"repeat,clamp,mirror" help:"What shows beyond the image's sides"`
	WrapV    Wrap       `key:"wrap_v" oneof:"repeat,clamp,mirror" help:"What shows beyond its top and bottom"`
}

// Wrap is how a texture is sampled outside UVs of 0..1.
type Wrap string

// Wraps.
const (
	Repeat Wrap = "repeat"
	Clamp  Wrap = "clamp"
	Mirror Wrap = "mirror"
)

// Triplanar controls how the projections of triplanar and biplanar mapping are blended.
type Triplanar struct {
	Offset         float64     `key:"offset" range:"0,0.5" help:"Taken from each projection's weight, which narrows the blend"`
	Exponent       float64     `key:"exponent" range:"1,8" help:"Power of the weights, which sharpens the blend"`
	HeightStrength float64     `key:"height_strength" range:"0,0.99" help:"How far high points of a projection win over the others"`
	Normals        NormalBlend `key:"normals" oneof:"whiteout,udn" help:"How a projection's normal map joins the surface's normal"`
	Space          Space       `key:"space" oneof:"world,object" when:"$mesh" help:"Whether projections stand still, or move, turn and scale with an object"`
}

// NormalBlend is how a projection's normal map is combined with the surface's normal (Golus, 2017).
type NormalBlend string

// Normal blends (Barré-Brisebois and Hill, 2012). Both add the tangent-space X and Y components.
const (
	BlendWhiteout NormalBlend = "whiteout" // multiplies the Z components
	BlendUDN      NormalBlend = "udn"      // keeps the surface's Z, which flattens steep bumps
)

// Space is the coordinate space of triplanar projection. Terrain always uses world space.
type Space string

// Spaces.
const (
	SpaceWorld  Space = "world"
	SpaceObject Space = "object" // TileSize is then in the mesh's units
)

// Hex controls hex tiling (Mikkelsen, 2022), which hides repetition. Each cell of a hexagonal grid samples all the maps, including
// height, with a random offset and rotation.
type Hex struct {
	Enabled   bool    `key:"enabled" level:"basic" help:"Hide repeats by shifting and turning the maps in each cell of a hexagonal grid"`
	Size      float64 `key:"size" range:"0.1,16" when:"enabled=true" help:"Distance between cells, in repeats"`
	Rotation  float64 `key:"rotation" range:"0,180" unit:"degrees" when:"enabled=true" help:"The most that a cell turns either way; 0 suits maps with a grain"`
	Sharpness float64 `key:"sharpness" range:"1,16" when:"enabled=true" help:"Power of the cells' weights, which narrows the blend between them"`
}
