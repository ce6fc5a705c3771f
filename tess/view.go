package tess

import (
	"math"
	"slices"
)

// View is a camera as the tessellator needs it. Its space is the world's with the eye at the origin.
type View struct {
	// Clip takes that space to clip space, column by column. Clip w is the distance ahead of the eye.
	Clip          [16]float32
	Width, Height int
	Near          float64    // metres to the near plane
	PixelAngle    float64    // the size of a pixel over its distance
	DetailEye     [3]float32 // where detail is judged from; zero for the eye itself

	// Tolerance, if above 0, is the error allowed in metres at any distance. It replaces the settings' mode.
	Tolerance float64
	// AsModelled keeps every triangle of the patches in view, once and wound as its root is, for export.
	AsModelled bool
}

// modes are in the order of their numbers in wgsl/tess/view.wgsl.
var modes = []Mode{ModeError, ModeEdge, ModeDistance, ModeUniform}

// viewConstants is TessView in wgsl/tess/view.wgsl.
type viewConstants struct {
	ClipFromEye   [16]float32
	Planes        [5][4]float32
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
		TriangleRoom:  uint32(t.room.triangles),
		VertexRoom:    uint32(t.room.vertices),
		PatchRoom:     uint32(t.room.patches),
		BlockRoom:     uint32(t.room.blocks),
	}
	morph := settings.Partition == FractionalOdd || settings.Partition == FractionalEven
	if view.Tolerance > 0 {
		c.Mode, c.Tolerance, morph = uint32(len(modes)), float32(view.Tolerance), false
	} else if settings.Mode == ModeUniform {
		c.Factor = float32(settings.Factor)
	}
	for bit, on := range []bool{culling.Frustum, culling.Backface && !view.AsModelled, culling.Triangles, morph, view.AsModelled} {
		if on {
			c.Flags |= 1 << bit
		}
	}
	return c
}

// frustumPlanes combines the rows of the clip matrix: -w <= x, y <= w and w >= near.
func frustumPlanes(view View) (planes [5][4]float32) {
	// A pixel of slack on each side absorbs the rounding of positions far from the eye.
	slack := float32(1 + 2/math.Min(float64(view.Width), float64(view.Height)))
	for i := range 4 {
		x, y, w := view.Clip[4*i], view.Clip[4*i+1], view.Clip[4*i+3]
		planes[0][i], planes[1][i] = w*slack+x, w*slack-x
		planes[2][i], planes[3][i] = w*slack+y, w*slack-y
		planes[4][i] = w
	}
	planes[4][3] -= float32(view.Near)
	return planes
}
