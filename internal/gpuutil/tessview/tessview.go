// Package tessview builds the uniform of wgsl/tess/view.wgsl, through which a source sees the view that it is tessellated for.
// Package tess and the renderer's patch tree both run sources.
package tessview

import "math"

// The values of Uniform.Mode. Like the flags below, they reach the shaders through wgsl/tess/constants.wgsl.
const (
	ModeError = iota
	ModeEdge
	ModeDistance
	ModeUniform
	ModeTolerance // error mode, with View.Tolerance
)

var modes = map[string]uint32{"error": ModeError, "edge": ModeEdge, "distance": ModeDistance, "uniform": ModeUniform}

// The bits of Uniform.Flags.
const (
	FlagCullFrustum = 1 << iota
	FlagCullBackface
	FlagCullTriangles
	FlagMorph
	FlagAsModelled
	FlagCullCones // a source may cull roots by their cones of normals, which needs a perspective view
	FlagEitherSide
	FlagMarkedOnly
)

// Uniform is TessView in wgsl/tess/view.wgsl, which describes its fields.
type Uniform struct {
	Unused           [4]uint32
	ClipFromEye      [16]float32
	Planes           [MaxPlanes][4]float32
	DetailEye        [3]float32
	Tolerance        float32
	Viewport         [2]float32
	Near             float32
	Flags            uint32
	Roots            uint32
	Budget           uint32
	TriangleCapacity uint32
	VertexCapacity   uint32
	PatchCapacity    uint32
	BlockCapacity    uint32
	Faces            uint32
	MaxFactor        float32
	Ramp             [2]float32
	Mode             uint32
	TriangleSides    uint32
	DetailRange      [2]float32
	Memory           uint32
	Padding          uint32
}

// MaxPlanes is the most planes in a view's volume. in_frustum, in wgsl/tess/view.wgsl, has a term for each.
const MaxPlanes = 6

// View has the fields of tess.View, which documents them, so that one converts to the other.
type View struct {
	Clip                   [16]float32
	Width, Height          int
	Near, PixelAngle       float64
	DetailEye              [3]float32
	DetailDistance         float64
	Volume                 [][4]float32
	EitherSide, MarkedOnly bool
	Memory                 int
	Tolerance              float64
	AsModelled             bool
}

// orthographic reports whether clip w is independent of the position.
func (v *View) orthographic() bool { return v.Clip[3] == 0 && v.Clip[7] == 0 && v.Clip[11] == 0 }

// Culling has the fields of tess.Culling.
type Culling struct{ Frustum, Backface, Triangles, Occlusion bool }

// Settings is what the uniform takes from tess.Settings.
type Settings struct {
	Mode, Partition string
	Pixels          float64
	Distance        struct{ Near, Far, Max float64 }
}

// New returns the uniform, without the source's counts and the buffers' capacities.
func New(view View, s Settings, culling Culling) Uniform {
	// The shader divides by the ramp's length, so its ends must differ as float32 values.
	rampEnd := max(s.Distance.Far, s.Distance.Near*1.0001+1e-6)
	g := Uniform{
		ClipFromEye:   view.Clip,
		Planes:        cullingPlanes(view),
		DetailEye:     view.DetailEye,
		Tolerance:     float32(view.PixelAngle * s.Pixels),
		Viewport:      [2]float32{float32(view.Width), float32(view.Height)},
		Near:          float32(view.Near),
		Flags:         viewFlags(view, s.Partition, culling),
		MaxFactor:     float32(s.Distance.Max),
		Ramp:          [2]float32{float32(s.Distance.Near), float32(rampEnd)},
		Mode:          modes[s.Mode],
		TriangleSides: 3,
		DetailRange:   [2]float32{float32(view.Near), math.MaxFloat32},
		Memory:        uint32(view.Memory),
	}
	if view.DetailDistance > 0 {
		g.DetailRange = [2]float32{float32(view.DetailDistance), float32(view.DetailDistance)}
	}
	if view.orthographic() {
		g.Near = 0
	}
	if view.Tolerance > 0 {
		g.Mode, g.Tolerance = ModeTolerance, float32(view.Tolerance)
		g.Flags &^= FlagMorph
	}
	return g
}

func viewFlags(view View, partition string, culling Culling) (flags uint32) {
	set := func(flag uint32, on bool) {
		if on {
			flags |= flag
		}
	}
	backface := culling.Backface && !view.AsModelled && !view.EitherSide
	set(FlagCullFrustum, culling.Frustum)
	set(FlagCullBackface, backface)
	set(FlagCullTriangles, culling.Triangles)
	set(FlagMorph, partition == "fractional-odd" || partition == "fractional-even")
	set(FlagAsModelled, view.AsModelled)
	set(FlagCullCones, backface && !view.orthographic())
	set(FlagEitherSide, view.EitherSide)
	set(FlagMarkedOnly, view.MarkedOnly)
	return flags
}

// cullingPlanes returns the view's volume, or else its frustum: -w <= x, y <= w and w >= near, from the rows of the
// clip matrix (Gribb and Hartmann 2001). Unused planes are zero, which keeps everything.
func cullingPlanes(view View) (planes [MaxPlanes][4]float32) {
	if view.Volume != nil {
		copy(planes[:], view.Volume)
		return planes
	}
	// A pixel of slack on each side absorbs the rounding of positions far from the eye.
	slack := float32(1 + 2/float64(min(view.Width, view.Height)))
	for i := range 4 {
		x, y, w := view.Clip[4*i], view.Clip[4*i+1], view.Clip[4*i+3]
		planes[0][i], planes[1][i] = w*slack+x, w*slack-x
		planes[2][i], planes[3][i] = w*slack+y, w*slack-y
		planes[4][i] = w
	}
	if !view.orthographic() {
		planes[4][3] -= float32(view.Near)
	}
	return planes
}
