package surface

import (
	"math"

	"github.com/scarp3d/scarp/bake/internal/atlas"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/internal/trace"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

const (
	// ObjectTolerance is how far the objects' triangles may lie from the true surface, in texels.
	ObjectTolerance  = 1.0 / 3
	terrainTolerance = 1.0 / 6
	// reliefBudget is the maximum number of triangles for the terrain, and the number that relief may add to the objects' own.
	reliefBudget = 500_000
	// viewSide is the width and height in pixels of the view through which a tolerance is given to the tessellator.
	viewSide = 1024
)

// originOf returns the point that positions are measured from. It lies among the objects, where they need the most precision.
func originOf(contents *gpuscene.Request, layout *atlas.Layout) vec.V3 {
	if layout.Warp != nil {
		return layout.Warp.Centre
	}
	if len(contents.Objects) == 0 {
		low, high := contents.Terrain.Altitudes()
		return vec.V3{Y: (low + high) / 2}
	}
	var sum vec.V3
	for _, object := range contents.Objects {
		var p vec.V3 // one vertex stands for the object
		if m := object.Mesh; len(m.Faces) > 0 {
			p = vec.Of(m.Vertices[m.Faces[0].Corners[0]].Position)
		}
		sum = sum.Add(vec.Of(object.Transform.Apply([3]float64{p.X, p.Y, p.Z})))
	}
	return sum.Scale(1 / float64(len(contents.Objects)))
}

func objectsRequest(contents *gpuscene.Request, layout *atlas.Layout, origin vec.V3) *gpuscene.Request {
	r := &gpuscene.Request{Objects: contents.Objects, TextureMB: contents.TextureMB}
	r.Detail = detailFor(layout.TexelSize*ObjectTolerance, origin, layout.ObjectWarp(), contents.Tessellation.Smoothing)
	r.Tessellation.Budget = min(layout.Roots+reliefBudget, trace.MaxTriangles)
	return r
}

func terrainRequest(contents *gpuscene.Request, layout *atlas.Layout, origin vec.V3) *gpuscene.Request {
	texelSize, warp := layout.Terrain.TexelSize, layout.Terrain.Warp
	if warp != nil { // the tolerance grows with distance, and must suit the texels both at the centre and half way to a corner
		texelSize = min(warp.FinestTexel(), texelSize*warp.Radius/(math.Hypot(contents.Terrain.Extent())/4))
	}
	return &gpuscene.Request{Terrain: contents.Terrain, TextureMB: contents.TextureMB, Detail: detailFor(texelSize*terrainTolerance, origin, warp, contents.Tessellation.Smoothing)}
}

// detailFor expresses a tolerance in metres as a camera at the origin, with nothing culled. Without a warp the camera is
// orthographic, so the tolerance holds everywhere. With one it is perspective, so the tolerance grows with distance beyond
// the warp's radius. Either way, no more of a paged terrain is read than that detail needs.
func detailFor(tolerance float64, origin vec.V3, warp *atlas.Warp, smoothing tess.Smoothing) gpuscene.Detail {
	d := gpuscene.Detail{
		Camera:       camera.Camera{Width: viewSide, Height: viewSide, FOV: 90, Eye: origin, DetailEye: origin, Forward: vec.V3{Z: -1}},
		Tessellation: tess.DefaultSettings(), Still: true,
	}
	s := &d.Tessellation
	s.Smoothing, s.Budget = smoothing, reliefBudget
	s.Partition = tess.Pow2 // which does not morph vertices
	if warp != nil {
		d.Camera.Near, s.ErrorPx = warp.Radius, tolerance/warp.Radius*viewSide/2
	} else {
		d.Camera.Span, s.ErrorPx = tolerance*viewSide, 1
		d.Camera.Near, d.Camera.Far = tolerance, d.Camera.Span
	}
	return d
}

// toleranceAt returns the error in metres that the result of [detailFor] allows at a position from the origin.
func toleranceAt(r *gpuscene.Request, p vec.V3) float64 {
	if r.Camera.Span > 0 {
		return r.Camera.Span / viewSide
	}
	return r.Tessellation.ErrorPx * 2 / viewSide * max(p.Len(), r.Camera.Near)
}
