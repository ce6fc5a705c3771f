// Package render holds the passes of a frame: tessellate, draw the geometry, shade, display.
package render

import (
	"math"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Frame is everything that one picture depends on.
type Frame struct {
	Geometry
	Terrain *terrain.Terrain // or nil
	Objects []Object
	View    string // a key of views
	Still   bool   // it waits for all that it should show

	Sun        vec.V3 // toward it
	Shadows    bool
	Visibility float64 // metres
	Exposure   float64 // a factor

	WireColor                    [3]float64
	WireThickness, WireSmoothing float64
}

// Geometry is the part of a frame, besides what it shows, that its triangles depend on.
type Geometry struct {
	Width, Height int
	Eye, Forward  vec.V3
	FOV           float64 // vertical, in degrees
	Near          float64
	DetailEye     vec.V3
	Tolerance     float64 // for Extract: if above 0, the error allowed in metres at any distance
	Tessellation  tess.Settings
	Culling       tess.Culling
}

// frameConstants is Frame in wgsl/render/frame.wgsl.
type frameConstants struct {
	ClipFromEye   [16]float32
	Right         [3]float32
	Near          float32
	Up            [3]float32
	PixelAngle    float32
	Forward       [3]float32
	RemainderPx   float32
	Sun           [3]float32
	Haze          float32
	WireColor     [3]float32
	Exposure      float32
	Size          [2]float32
	WireThickness float32
	WireSmoothing float32
	Origin        [3]float32
	Shadows       uint32
	Eye           [3]float32
	Unused        uint32
}

// axes returns the vectors from the middle of the picture to its right and top edges, one metre ahead.
// Looking straight up or down, east is to the right.
func (g *Geometry) axes() (right, up vec.V3) {
	right = vec.V3{X: -g.Forward.Z, Z: g.Forward.X}
	if right.Len() < 1e-9 {
		right = vec.V3{X: 1}
	}
	right = right.Unit()
	tangent := math.Tan(vec.Radians(g.FOV) / 2)
	return right.Scale(tangent * float64(g.Width) / float64(g.Height)), right.Cross(g.Forward).Scale(tangent)
}

// TessView returns the camera as the tessellator takes it.
func (g *Geometry) TessView() tess.View {
	_, up := g.axes()
	view := tess.Perspective([3]float64{g.Forward.X, g.Forward.Y, g.Forward.Z}, [3]float64{up.X, up.Y, up.Z}, g.FOV, g.Near, g.Width, g.Height)
	view.DetailEye, view.Tolerance = g.DetailEye.Sub(g.Eye).Float32(), g.Tolerance
	return view
}

func (f *Frame) constants() frameConstants {
	const contrastLimit = 3.912 // the optical depth that leaves 2% of contrast, which defines visibility
	right, up := f.axes()
	view := f.TessView()
	c := frameConstants{
		ClipFromEye: view.Clip, Near: float32(f.Near), Eye: f.Eye.Float32(), PixelAngle: float32(view.PixelAngle),
		Right: right.Float32(), Up: up.Float32(), Forward: f.Forward.Float32(),
		RemainderPx: float32(f.Tessellation.Pixels()),
		Sun:         f.Sun.Float32(), Haze: float32(contrastLimit / f.Visibility), Exposure: float32(f.Exposure),
		Size:          [2]float32{float32(f.Width), float32(f.Height)},
		WireColor:     vec.V3{X: f.WireColor[0], Y: f.WireColor[1], Z: f.WireColor[2]}.Float32(),
		WireThickness: float32(f.WireThickness), WireSmoothing: float32(f.WireSmoothing),
	}
	if f.View == "position" {
		c.Origin = f.Eye.Float32()
	}
	if mode := f.Tessellation.Mode; mode == tess.ModeDistance || mode == tess.ModeUniform {
		c.RemainderPx = 1e6 // these bound nothing
	}
	if f.Shadows {
		c.Shadows = 1
	}
	return c
}
