package bake

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/storedbake"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// The triangles that are traced stay this many texels from the true surface, within a budget.
	objectTolerance, groundTolerance = 1.0 / 3, 1.0 / 6
	triangleBudget                   = 500_000
	// pictureSide is that of the imagined picture whose detail they have.
	pictureSide = 1024
)

// middle returns a point among the objects, where positions need the most precision.
func (b *baker) middle() (sum vec.V3) {
	if b.focus.of != storedbake.WarpNothing {
		return b.focus.centre
	}
	if len(b.scene.Objects) == 0 {
		low, high := b.scene.Terrain.Altitudes()
		return vec.V3{Y: (low + high) / 2}
	}
	for _, object := range b.scene.Objects {
		var p vec.V3
		if m := object.Mesh; len(m.Faces) > 0 {
			p = widen(m.Vertices[m.Faces[0].Corners[0]].Position)
		}
		at := object.Transform.Apply([3]float64{p.X, p.Y, p.Z})
		sum = sum.Add(vec.V3{X: at[0], Y: at[1], Z: at[2]})
	}
	return sum.Scale(1 / float64(len(b.scene.Objects)))
}

func (b *baker) objectsFrame() *gpuscene.Request {
	f := b.frame(b.objectTexel*objectTolerance, b.focus.of >= storedbake.WarpFirstObject)
	f.Terrain, f.Tessellation.Budget = nil, min(b.roots+triangleBudget, maxTriangles)
	return f
}

func (b *baker) terrainFrame() *gpuscene.Request {
	texel, isGround := b.groundTexel, b.focus.of == storedbake.WarpTerrain
	if isGround { // fine enough at the centre, and still so half way to the edge
		texel = min(b.focus.finest(), texel*b.focus.radius/(math.Hypot(b.scene.Terrain.Extent())/4))
	}
	f := b.frame(texel*groundTolerance, isGround)
	f.Objects = nil
	return f
}

// frame returns the scene with nothing culled, for an orthographic camera that has one tolerance everywhere,
// or for one at the focus, whose tolerance grows beyond that. Either reads no more of a paged terrain than it needs.
func (b *baker) frame(tolerance float64, fromFocus bool) *gpuscene.Request {
	f := gpuscene.Request{Terrain: b.scene.Terrain, Detail: gpuscene.Detail{
		Camera:       camera.Camera{Width: pictureSide, Height: pictureSide, FOV: 90, Eye: b.origin, DetailEye: b.origin, Forward: vec.V3{Z: -1}},
		Tessellation: tess.DefaultSettings(), Still: true,
	}}
	for _, object := range b.scene.Objects {
		f.Objects = append(f.Objects, gpuscene.Object(*object))
	}
	s := &f.Tessellation
	s.Smoothing, s.Partition, s.Budget = b.scene.Tessellation.Smoothing, tess.Pow2, triangleBudget // that partition does not morph
	if fromFocus {
		f.Camera.Near, s.ErrorPx = b.focus.radius, tolerance/b.focus.radius*pictureSide/2
	} else {
		f.Camera.Span, s.ErrorPx = tolerance*pictureSide, 1
		f.Camera.Near, f.Camera.Far = tolerance, f.Camera.Span
	}
	return &f
}

// toleranceAt returns the error in metres that such a frame allows at a point.
func toleranceAt(f *gpuscene.Request, fromEye vec.V3) float64 {
	if f.Camera.Span > 0 {
		return f.Camera.Span / pictureSide
	}
	return f.Tessellation.ErrorPx * 2 / pictureSide * max(fromEye.Len(), f.Camera.Near)
}
