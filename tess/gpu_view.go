package tess

import "math"

// The values of gpuView.Mode. Like the flags below, they reach the shaders through wgsl/tess/constants.wgsl.
const (
	gpuModeError = iota
	gpuModeEdge
	gpuModeDistance
	gpuModeUniform
	gpuModeTolerance // error mode, with [View.Tolerance]
)

var gpuModes = map[Mode]uint32{ModeError: gpuModeError, ModeEdge: gpuModeEdge, ModeDistance: gpuModeDistance, ModeUniform: gpuModeUniform}

// The bits of gpuView.Flags.
const (
	flagCullFrustum = 1 << iota
	flagCullBackface
	flagCullTriangles
	flagMorph
	flagAsModelled
	flagCullCones // a source may cull roots by their cones of normals, which needs a perspective view
	flagEitherSide
	flagMarkedOnly
)

// gpuView is TessView in wgsl/tess/view.wgsl, which describes its fields.
type gpuView struct {
	ClipFromEye      [16]float32
	Planes           [maxPlanes][4]float32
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

func (t *Tessellator) gpuViewFor(view View, s Settings, culling Culling) gpuView {
	// The shader divides by the ramp's length, so its ends must differ as float32 values.
	rampEnd := max(s.Distance.Far, s.Distance.Near*1.0001+1e-6)
	g := gpuView{
		ClipFromEye:      view.Clip,
		Planes:           cullingPlanes(view),
		DetailEye:        view.DetailEye,
		Tolerance:        float32(view.PixelAngle * s.Pixels()),
		Viewport:         [2]float32{float32(view.Width), float32(view.Height)},
		Near:             float32(view.Near),
		Flags:            viewFlags(view, s.Partition, culling),
		Roots:            uint32(t.source.Roots),
		Budget:           uint32(s.Budget),
		TriangleCapacity: uint32(t.capacity.triangles),
		VertexCapacity:   uint32(t.capacity.vertices),
		PatchCapacity:    uint32(t.capacity.patches),
		BlockCapacity:    uint32(t.capacity.blocks),
		Faces:            uint32(t.source.Faces),
		MaxFactor:        float32(s.Distance.Max),
		Ramp:             [2]float32{float32(s.Distance.Near), float32(rampEnd)},
		Mode:             gpuModes[s.Mode],
		TriangleSides:    3,
		DetailRange:      [2]float32{float32(view.Near), math.MaxFloat32},
		Memory:           uint32(view.Memory),
	}
	if view.DetailDistance > 0 {
		g.DetailRange = [2]float32{float32(view.DetailDistance), float32(view.DetailDistance)}
	}
	if view.orthographic() {
		g.Near = 0
	}
	if view.Tolerance > 0 {
		g.Mode, g.Tolerance = gpuModeTolerance, float32(view.Tolerance)
		g.Flags &^= flagMorph
	}
	return g
}

func viewFlags(view View, partition Partition, culling Culling) (flags uint32) {
	set := func(flag uint32, on bool) {
		if on {
			flags |= flag
		}
	}
	backface := culling.Backface && !view.AsModelled && !view.EitherSide
	set(flagCullFrustum, culling.Frustum)
	set(flagCullBackface, backface)
	set(flagCullTriangles, culling.Triangles)
	set(flagMorph, partition == FractionalOdd || partition == FractionalEven)
	set(flagAsModelled, view.AsModelled)
	set(flagCullCones, backface && !view.orthographic())
	set(flagEitherSide, view.EitherSide)
	set(flagMarkedOnly, view.MarkedOnly)
	return flags
}

// cullingPlanes returns the view's volume, or else its frustum: -w <= x, y <= w and w >= near, from the rows of the
// clip matrix (Gribb and Hartmann 2001). Unused planes are zero, which keeps everything.
func cullingPlanes(view View) (planes [maxPlanes][4]float32) {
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
