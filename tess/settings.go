package tess

// Mode says what decides an edge's tessellation factor, which is the number of segments that it is divided into.
type Mode string

// Modes.
const (
	ModeError    Mode = "error"    // the least factor that keeps the error within ErrorPx
	ModeEdge     Mode = "edge"     // length on screen over EdgePx, as if facing the camera
	ModeDistance Mode = "distance" // from Distance.Max near the eye down to 1 far from it
	ModeUniform  Mode = "uniform"  // Factor, in the patterns of fixed-function tessellators
)

// Partition says how an edge gains segments as its factor grows. It is the partitioning of a Direct3D 11 hull shader.
type Partition string

// Partitions. Under the fractional ones new vertices morph into place; under the others they appear in place at once.
const (
	FractionalOdd  Partition = "fractional-odd"
	FractionalEven Partition = "fractional-even"
	Integer        Partition = "integer"
	Pow2           Partition = "pow2"
)

// Smoothing is a way of curving a mesh's faces.
type Smoothing string

// Smoothings.
const (
	Flat  Smoothing = "none"
	Phong Smoothing = "phong" // Boubekeur and Alexa 2008
	PN    Smoothing = "pn"    // Vlachos et al. 2001
)

// Ramp gives the factor in distance mode. It falls linearly from Max at Near to 1 at Far.
type Ramp struct {
	Near float64 `key:"near" range:"0,1000000000" unit:"m" help:"Up to here the factor is greatest, in distance mode"`
	Far  float64 `key:"far" range:"0,1000000000" unit:"m" help:"From here on it is 1"`
	Max  float64 `key:"max" range:"1,65536" help:"The greatest factor"`
}

// Settings choose the level of detail.
type Settings struct {
	Mode      Mode      `key:"mode" oneof:"error,edge,distance,uniform" help:"What decides an edge's factor"`
	ErrorPx   float64   `key:"error_px" range:"0.01,256" unit:"px" when:"mode=error" help:"Distance allowed between the drawn and the true surface, in error mode"`
	EdgePx    float64   `key:"edge_px" range:"0.25,4096" unit:"px" when:"mode=edge" help:"Longest edge, in edge mode"`
	Factor    float64   `key:"factor" range:"1,65536" when:"mode=uniform" help:"Segments on each side of a face, in uniform mode"`
	Distance  Ramp      `key:"distance" when:"mode=distance"`
	Smoothing Smoothing `key:"smoothing" oneof:"none,phong,pn" when:"$objects" help:"How a mesh's faces curve to meet its normals, before displacement"`
	Partition Partition `key:"partition" oneof:"fractional-odd,fractional-even,integer,pow2" help:"The pattern in uniform mode; in the others, the fractional ones morph new vertices into place"`
	Budget    int       `key:"budget" range:"1,3000000" unit:"triangles" level:"advanced" help:"Most triangles in a view; detail drops evenly to keep it"`
}

// DefaultSettings keep the drawn surface within a pixel of the true one.
func DefaultSettings() Settings {
	return Settings{
		Mode: ModeError, ErrorPx: 1, EdgePx: 8, Factor: 4, Distance: Ramp{Near: 10, Far: 100, Max: 32},
		Smoothing: Flat, Partition: FractionalOdd, Budget: 2_000_000,
	}
}

// Pixels returns the size on screen that the mode limits: ErrorPx in error mode, and otherwise EdgePx.
func (s Settings) Pixels() float64 {
	if s.Mode == ModeError {
		return s.ErrorPx
	}
	return s.EdgePx
}

// Culling chooses what is left out. None of it changes the picture, except by leaving more of the budget for what is visible.
type Culling struct {
	Frustum   bool `key:"frustum" help:"Leave out patches that are out of view"`
	Backface  bool `key:"backface" help:"Leave out patches and triangles that face away"`
	Triangles bool `key:"triangles" help:"Leave out triangles that are out of view, have no area or cover no pixel's centre"`
	// Occlusion needs a depth buffer, so a renderer does it. The tessellator alone ignores it.
	Occlusion bool `key:"occlusion" help:"Leave out triangles that others hide, in a moving picture"`
}

// DefaultCulling has every test on.
func DefaultCulling() Culling {
	return Culling{Frustum: true, Backface: true, Triangles: true, Occlusion: true}
}
