package pass

import (
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// Frame is everything that one picture depends on. The settings are documented in package scarp.
type Frame struct {
	gpuscene.Request
	ViewNumber int // in views.All
	// Moving marks a lit live frame whose camera or objects are moving. Only such a frame may be approximate.
	Moving bool

	ToSun      vec.V3 // of unit length
	SunShadows bool
	Sky        sky.Settings
	Lights     []light.Light // besides the sun

	ShadowResolution, Cascades         int // a resolution of 0 suits the picture
	OcclusionStrength, OcclusionRadius float64

	Forward, ComputeRaster, Antialias, Transparent bool
	BlendLayers                                    int
	Samples                                        int // how many jittered frames will be averaged
	// KeepViewDepth asks shading for each pixel's depth, parallax included, to composite with a host's picture.
	KeepViewDepth bool
	// ChooseRaster lets a moving frame ignore ComputeRaster, and draw the camera's triangles with the faster rasteriser.
	ChooseRaster bool

	WireColor                    [3]float64
	WireThickness, WireSmoothing float64
}

// View returns what the frame shows.
func (f *Frame) View() *views.View { return &views.All[f.ViewNumber] }

// Lit reports whether the view shows radiance.
func (f *Frame) Lit() bool { return f.View().Kind == views.Lit }

// TessellatorMemory returns the tess.View.Memory for one of the views that a tessellator is run for, counted from 0.
// Stills use none, so that they do not depend on earlier frames.
func (f *Frame) TessellatorMemory(view int) int {
	if f.Still {
		return 0
	}
	return 1 + view
}
