// Package render holds the passes of a frame: shadow maps, tessellation, geometry, shading and display.
package render

import (
	"math"
	"slices"

	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/lightmap"
	"github.com/scarp3d/scarp/sky"
	"github.com/scarp3d/scarp/terrain"
	"github.com/scarp3d/scarp/tess"
)

// Frame is everything that one picture depends on.
type Frame struct {
	Geometry
	Terrain *terrain.Terrain // or nil
	Objects []Object
	View    string // one of views
	Still   bool   // it waits for all that it should show

	Sun      vec.V3 // toward it
	Shadows  bool   // of the sun
	Sky      sky.Settings
	Lamps    []Lamp
	Lightmap *lightmap.Lightmap // or nil

	ShadowSide, Cascades               int // a side of 0 suits the picture
	OcclusionStrength, OcclusionRadius float64

	ForwardPath, ComputeRaster, Antialias, Transparent bool
	BlendLayers, Samples                               int

	WireColor                    [3]float64
	WireThickness, WireSmoothing float64
}

// FrameOf returns the frame of a *scarp.Scene, for the packages above that one, which sets it.
var FrameOf func(scene any) (Frame, error)

// views are in the order of their numbers in wgsl/render/frame.wgsl.
var views = []string{"shaded", "wireframe", "patches", "albedo", "normal", "weights", "depth", "position", "position-relative"}

// Lit reports whether the view shows radiance.
func (f *Frame) Lit() bool { return slices.Index(views, f.View) <= slices.Index(views, "patches") }

func (f *Frame) showsPositions() bool {
	return slices.Index(views, f.View) >= slices.Index(views, "depth")
}

func (f *Frame) showsTriangles() bool { return f.View == "wireframe" || f.View == "patches" }

// memory returns the tessellator's memory for one of a frame's runs, counted from 0. A still owes nothing to earlier frames.
func (f *Frame) memory(run int) int {
	if f.Still {
		return 0
	}
	return 1 + run
}

// occlusionPx is the farthest that ambient occlusion looks.
func (f *Frame) occlusionPx() float64 {
	share := 0.06
	if f.OcclusionRadius > 0 {
		share = 0.15
	}
	return min(share*float64(f.Height), 256)
}

// Margin returns how far from a pixel anything can be that decides its colour. It is even, as a window's corner must be.
func (f *Frame) Margin() int {
	const filters = 32 // occlusion's smoothing, and then antialiasing
	if !f.Lit() {
		return 2
	}
	return filters + 2*int(f.occlusionPx()/2+2)
}

// frameConstants is Frame in wgsl/render/frame.wgsl.
type frameConstants struct {
	ClipFromEye          [16]float32
	Corner               [3]float32
	Near                 float32
	StepX                [3]float32
	Far                  float32
	StepY                [3]float32
	RemainderPx          float32
	Forward              [3]float32
	Sharpness            float32
	WireColor            [3]float32
	Exposure             float32
	Size                 [2]float32
	WireThickness        float32
	WireSmoothing        float32
	Origin               [3]float32
	View                 uint32
	Eye                  [3]float32
	Antialias            uint32
	FirstPixel           [2]uint32
	OcclusionStrength    float32
	OcclusionPx          float32
	OcclusionMetres      float32
	ShadowPx             float32
	Transparent          uint32
	SmallPx              float32
	Occludes, EitherSide uint32
	FirstTexel           [2]uint32
	Orders               [4][4]float32
	FillWorkgroups       uint32
	Unused0              uint32
	Unused1              [2]uint32
}

// constants takes the draw orders of the blended materials.
func (f *Frame) constants(orders []int, s sifting) frameConstants {
	right, up := f.axes()
	window := f.window()
	stepX, stepY := right.Scale(2/float64(f.Width)), up.Scale(-2/float64(f.Height))
	_, corner := f.edge(1)
	if f.orthographic() {
		corner, _ = f.edge(1)
	}
	corner = corner.Add(stepX.Scale(float64(window.Min.X) + f.Jitter[0])).Add(stepY.Scale(float64(window.Min.Y) + f.Jitter[1]))
	c := frameConstants{
		ClipFromEye: f.windowView().Clip, Near: float32(f.Near), Far: float32(f.Far), Eye: f.Eye.Float32(),
		Corner: corner.Float32(), StepX: stepX.Float32(), StepY: stepY.Float32(), Forward: f.Forward.Float32(),
		Size: [2]float32{float32(window.Dx()), float32(window.Dy())}, FirstPixel: [2]uint32{uint32(window.Min.X), uint32(window.Min.Y)},
		View:      uint32(slices.Index(views, f.View)),
		Sharpness: float32(max(1/math.Sqrt(float64(max(f.Samples, 1))), 0.4)), Exposure: float32(math.Exp2(f.Sky.Exposure)),
		OcclusionStrength: float32(f.OcclusionStrength), OcclusionPx: float32(f.occlusionPx()), OcclusionMetres: 1e30,
		WireColor:     vec.V3{X: f.WireColor[0], Y: f.WireColor[1], Z: f.WireColor[2]}.Float32(),
		WireThickness: float32(f.WireThickness), WireSmoothing: float32(f.WireSmoothing),
	}
	switch pixels := float32(f.Tessellation.Pixels()); f.Tessellation.Mode {
	case tess.ModeError:
		c.RemainderPx, c.ShadowPx = pixels, pixels
	case tess.ModeEdge:
		c.RemainderPx, c.ShadowPx = pixels, pixels/6
	default: // these bound nothing
		c.RemainderPx, c.ShadowPx = 1e6, 1
	}
	if f.View == "position" {
		c.Origin = f.Eye.Float32()
	}
	if f.OcclusionRadius > 0 {
		c.OcclusionMetres = float32(f.OcclusionRadius)
	}
	if s.occludes {
		c.Occludes = 1
	}
	if f.Antialias {
		c.Antialias = 1
	}
	if f.Transparent {
		c.Transparent = 1
	}
	for i := range 16 {
		if c.Orders[i/4][i%4] = math.MaxFloat32; i < len(orders) {
			c.Orders[i/4][i%4] = float32(orders[i])
		}
	}
	return c
}
