package pass

import (
	"math"

	"github.com/scarp3d/scarp/internal/gpuscene/camera"
	"github.com/scarp3d/scarp/tess"
)

// FrameConstants is Frame in wgsl/render/frame.wgsl, which documents the fields.
type FrameConstants struct {
	ClipFromEye [16]float32
	Corner      [3]float32
	Near        float32
	StepX       [3]float32
	Far         float32
	StepY       [3]float32
	ErrorPx     float32
	Forward     [3]float32
	FilterWidth float32
	Eye         [3]float32
	View        uint32
	Size        [2]float32
	FirstPixel  [2]uint32
	Lit         uint32
	Transparent uint32

	OcclusionStrength float32
	RenderScale       float32
	Moving, NoiseSeed uint32
	Unused            [2]uint32
}

// Flag returns a bool as a uniform holds it.
func Flag(on bool) uint32 {
	if on {
		return 1
	}
	return 0
}

func (f *Frame) constants() FrameConstants {
	const (
		unbounded         = 1e6  // pixels
		minFilterWidth    = 0.4  // of a pixel
		movingFilterWidth = 0.45 // of an output pixel; fitted with the constants of temporal antialiasing
	)
	c := &f.Camera
	right, up := c.Axes()
	viewport := c.Viewport()
	stepX, stepY := right.Scale(2/float64(c.Width)), up.Scale(-2/float64(c.Height))
	origin, corner := c.CornerRay(camera.TopLeft)
	if c.Orthographic() {
		corner = origin
	}
	corner = corner.Add(stepX.Scale(float64(viewport.Min.X) + c.Jitter[0])).Add(stepY.Scale(float64(viewport.Min.Y) + c.Jitter[1]))
	errorPx := float32(unbounded)
	if mode := f.Tessellation.Mode; mode == tess.ModeError || mode == tess.ModeEdge {
		errorPx = float32(f.Tessellation.Pixels())
	}
	// With n samples a pixel, each need filter only 1/n of its area.
	filterWidth, scale := max(1/math.Sqrt(float64(max(f.Samples, 1))), minFilterWidth), 1.0
	if f.Moving {
		filterWidth, scale = movingFilterWidth, float64(c.Height)/float64(c.Output.Y)
	}
	return FrameConstants{
		ClipFromEye: c.TessView().Clip, Near: float32(c.Near), Far: float32(c.Far), Eye: c.Eye.Float32(),
		Corner: corner.Float32(), StepX: stepX.Float32(), StepY: stepY.Float32(), Forward: c.Forward.Float32(),
		Size:        [2]float32{float32(viewport.Dx()), float32(viewport.Dy())},
		FirstPixel:  [2]uint32{uint32(viewport.Min.X), uint32(viewport.Min.Y)},
		ErrorPx:     errorPx,
		FilterWidth: float32(filterWidth * scale), RenderScale: float32(scale),
		Moving: Flag(f.Moving), NoiseSeed: noiseSeed(c.Jitter),
		View: uint32(f.ViewNumber), Lit: Flag(f.Lit()), Transparent: Flag(f.Transparent), OcclusionStrength: float32(f.OcclusionStrength),
	}
}

// noiseSeed turns a sample's jitter into a shift of the cut-outs' noise. Samples that are spread over the pixel get shifts that are spread too.
func noiseSeed(jitter [2]float64) uint32 {
	_, fraction := math.Modf(8 + 3*jitter[0] + 5*jitter[1])
	return uint32(fraction * (1 << 32))
}
