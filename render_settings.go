package scarp

// Path is the way that opaque surfaces are shaded. Both give the same picture.
type Path string

// Paths.
const (
	Deferred Path = "deferred" // once for each pixel, after all geometry
	Forward  Path = "forward"  // as the triangles are drawn a second time
)

// Rasteriser is what turns small triangles into pixels. Large ones always go to the hardware.
type Rasteriser string

// Rasterisers.
const (
	// AutoRasteriser times the other two, and draws moving lit frames with the faster. All else is drawn as by ComputeRasteriser.
	AutoRasteriser     Rasteriser = "auto"
	ComputeRasteriser  Rasteriser = "compute" // a kernel, which is faster on triangles of a few pixels
	HardwareRasteriser Rasteriser = "hardware"
)

// Rendering is the settings of the passes, and of stills.
type Rendering struct {
	Path        Path       `key:"path" oneof:"deferred,forward" level:"advanced" help:"Shade each pixel after all geometry, or as triangles are drawn"`
	Rasteriser  Rasteriser `key:"rasteriser" oneof:"auto,compute,hardware" help:"What draws the triangles that are up to 256 pixels across, or 64 on a software adapter; auto times both for moving frames"`
	Antialias   bool       `key:"antialias" help:"Smooth the edges of a lit picture that has one sample a pixel, and average the frames of a live one"`
	Scale       float64    `key:"scale" range:"0,1" help:"Share of the picture's width that a moving frame renders before it is upscaled, from 0.25; 0 for the default"`
	Samples     int        `key:"samples" range:"1,256" level:"advanced" help:"Samples a pixel in a lit still, each of which costs about a frame"`
	Tile        int        `key:"tile" range:"0,4096" unit:"px" level:"advanced" help:"Side of the tiles that a still is drawn in; 0 to tile only a large one"`
	Transparent bool       `key:"transparent" level:"advanced" help:"Leave out the background, and give the picture alpha"`
	BlendLayers int        `key:"blend_layers" range:"1,32" when:"$objects" level:"advanced" help:"Blended surfaces that show at one pixel; those behind them are left out"`
	TextureMB   int        `key:"texture_mb" range:"0,4096" unit:"MiB" level:"advanced" help:"GPU memory for the materials' maps, beyond which the finest mips are left out; 0 for 1024"`

	GeometryMB int `key:"geometry_mb" range:"0,512" unit:"MB" level:"advanced" help:"GPU memory for the levels of detail of large meshes, which stream in by need; 0 for 256"`
}

const defaultGeometryMB = 256

// ShadowMaps is the size of the shadow maps of all lights.
type ShadowMaps struct {
	Resolution int `key:"resolution" range:"0,8192" unit:"texels" help:"Side of a spot's map, twice that of a point light's, and the sun's sharpness; 0 to suit the picture"`
	Cascades   int `key:"cascades" range:"1,8" help:"Texels for the sun and each directional light, as in so many cascades; more sharpen a deep view"`
}

// AmbientOcclusion is screen-space ambient occlusion, which darkens the sky's light in corners.
type AmbientOcclusion struct {
	Strength float64 `key:"strength" range:"0,8" help:"Power of the darkening; 0 turns it off"`
	Radius   float64 `key:"radius" range:"0,1000000" unit:"m" when:"strength!=0" level:"advanced" help:"How far it looks, up to 15% of the picture's height; 0 for 6% of the picture's height at any distance"`
}
