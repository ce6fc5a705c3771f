package tess

import (
	"math"
	"slices"
)

// View is a camera as the tessellator needs it. Its space is the world's with the eye at the origin.
type View struct {
	// Clip takes that space to clip space, column by column. Clip w is the distance ahead of the eye,
	// or 1 everywhere for an orthographic view.
	Clip          [16]float32
	Width, Height int
	Near          float64    // metres to the near plane
	PixelAngle    float64    // the size of a pixel over its distance
	DetailEye     [3]float32 // where detail is judged from; zero for the eye itself
	// DetailDistance, if above 0, is how far away everything is taken to be, as it is for an orthographic camera.
	DetailDistance float64

	// Volume, if not nil, replaces the frustum as the place where patches are wanted. It is up to six planes,
	// each of which keeps the points p where dot(plane.xyz, p) + plane.w >= 0.
	Volume [][4]float32
	// EitherSide keeps triangles whichever way they face, once each, for a pipeline that culls neither side.
	EitherSide bool
	// MarkedOnly keeps just the triangles of roots for which source_facing has the bit MARKED.
	MarkedOnly bool

	// Memory, from 1 to [MaxMemory], names a view that is run in frame after frame. Where the budget binds, it then starts from
	// the detail that it had last time, which is faster. With 0 the result does not depend on earlier runs.
	Memory int

	// Tolerance, if above 0, is the error allowed in metres at any distance. It replaces the settings' mode.
	Tolerance float64
	// AsModelled keeps every triangle of the patches in view, once and wound as its root is, for export.
	AsModelled bool
}

// MaxMemory is the most views that a tessellator remembers.
const MaxMemory = 128

const maxPlanes = 6

func (v *View) orthographic() bool { return v.Clip[3] == 0 && v.Clip[7] == 0 && v.Clip[11] == 0 }

// modes are in the order of their numbers in wgsl/tess/view.wgsl.
var modes = []Mode{ModeError, ModeEdge, ModeDistance, ModeUniform}

// viewConstants is TessView in wgsl/tess/view.wgsl.
type viewConstants struct {
	ClipFromEye   [16]float32
	Planes        [maxPlanes][4]float32
	DetailEye     [3]float32
	Tolerance     float32
	Viewport      [2]float32
	Near          float32
	Flags         uint32
	Roots         uint32
	Budget        uint32
	TriangleRoom  uint32
	VertexRoom    uint32
	PatchRoom     uint32
	BlockRoom     uint32
	Faces         uint32
	Factor        float32
	Ramp          [2]float32
	Mode          uint32
	TriangleSides uint32
	DetailRange   [2]float32
	Memory        uint32
	Unused        uint32
}

func (t *Tessellator) constantsFor(view View, settings Settings, culling Culling) viewConstants {
	c := viewConstants{
		ClipFromEye: view.Clip,
		Planes:      frustumPlanes(view),
		DetailEye:   view.DetailEye,
		Tolerance:   float32(view.PixelAngle * settings.Pixels()),
		Viewport:    [2]float32{float32(view.Width), float32(view.Height)},
		Near:        float32(view.Near),
		Roots:       uint32(t.source.Roots),
		Budget:      uint32(settings.Budget),
		Faces:       uint32(t.source.Faces),
		Factor:      float32(settings.Distance.Max),
		Ramp:        [2]float32{float32(settings.Distance.Near), float32(max(settings.Distance.Far, settings.Distance.Near*1.0001+1e-6))},
		Mode:        uint32(slices.Index(modes, settings.Mode)),

		TriangleSides: 3,
		Memory:        uint32(view.Memory),
		DetailRange:   [2]float32{float32(view.Near), math.MaxFloat32},
		TriangleRoom:  uint32(t.room.triangles),
		VertexRoom:    uint32(t.room.vertices),
		PatchRoom:     uint32(t.room.patches),
		BlockRoom:     uint32(t.room.blocks),
	}
	if view.DetailDistance > 0 {
		c.DetailRange = [2]float32{float32(view.DetailDistance), float32(view.DetailDistance)}
	}
	if view.orthographic() {
		c.Near = 0
	}
	backface := culling.Backface && !view.AsModelled && !view.EitherSide
	morph := settings.Partition == FractionalOdd || settings.Partition == FractionalEven
	if view.Tolerance > 0 {
		c.Mode, c.Tolerance, morph = uint32(len(modes)), float32(view.Tolerance), false
	} else if settings.Mode == ModeUniform {
		c.Factor = float32(settings.Factor)
	}
	for bit, on := range []bool{
		culling.Frustum, backface, culling.Triangles, morph, view.AsModelled, backface && !view.orthographic(), view.EitherSide, view.MarkedOnly,
	} {
		if on {
			c.Flags |= 1 << bit
		}
	}
	return c
}

// frustumPlanes combines the rows of the clip matrix: -w <= x, y <= w and w >= near. A plane of zeros keeps everything.
func frustumPlanes(view View) (planes [maxPlanes][4]float32) {
	if view.Volume != nil {
		copy(planes[:], view.Volume)
		return planes
	}
	// A pixel of slack on each side absorbs the rounding of positions far from the eye.
	slack := float32(1 + 2/math.Min(float64(view.Width), float64(view.Height)))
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
