package tess

// Mode says what decides an edge's factor.
type Mode string

// Modes.
const (
	ModeError Mode = "error" // the least factor that keeps ErrorPx
	ModeEdge  Mode = "edge"  // length on screen over EdgePx, as if facing the camera
)

// Partition says how an edge comes by more segments as its factor grows.
type Partition string

// Partitions. Under the fractional ones new vertices morph into place; under the others they appear there.
const (
	FractionalOdd  Partition = "fractional-odd"
	FractionalEven Partition = "fractional-even"
	Integer        Partition = "integer"
	Pow2           Partition = "pow2"
)

// Settings choose the level of detail.
type Settings struct {
	Mode      Mode      `key:"mode" oneof:"error,edge" help:"What decides the detail: error on screen, or length of edges on screen"`
	ErrorPx   float64   `key:"error_px" range:"0.01,256" unit:"px" help:"Distance allowed between the drawn and the true surface, in error mode"`
	EdgePx    float64   `key:"edge_px" range:"0.25,4096" unit:"px" help:"Longest edge, in edge mode"`
	Partition Partition `key:"partition" oneof:"fractional-odd,fractional-even,integer,pow2" help:"Under the fractional partitions, new vertices morph into place"`
	Budget    int       `key:"budget" range:"1,3000000" unit:"triangles" help:"Most triangles in a view; detail drops evenly to keep it"`
}

// DefaultSettings keep the drawn surface within a pixel of the true one.
func DefaultSettings() Settings {
	return Settings{Mode: ModeError, ErrorPx: 1, EdgePx: 8, Partition: FractionalOdd, Budget: 2_000_000}
}

// Pixels returns the size on screen that the mode holds to: ErrorPx or EdgePx.
func (s Settings) Pixels() float64 {
	if s.Mode == ModeEdge {
		return s.EdgePx
	}
	return s.ErrorPx
}

// Culling chooses what is left out. None of it changes the picture, except by sparing the budget.
type Culling struct {
	Frustum   bool `key:"frustum" help:"Leave out patches that are out of view"`
	Backface  bool `key:"backface" help:"Leave out triangles that face away"`
	Triangles bool `key:"triangles" help:"Leave out triangles that are out of view, have no area or cover no pixel's centre"`
}

// DefaultCulling has every test on.
func DefaultCulling() Culling { return Culling{Frustum: true, Backface: true, Triangles: true} }
