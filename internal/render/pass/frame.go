package pass

import (
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/views"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/sky"
)

// Frame is everything that one picture depends on.
type Frame struct {
	gpuscene.Request
	Settings

	ToSun  vec.V3        // of unit length
	Lights []light.Light // besides the sun

	ComputeRaster bool
	// ChooseRaster lets a moving frame ignore ComputeRaster, and draw the camera's triangles with the faster rasteriser.
	ChooseRaster bool
	Samples      int // how many jittered frames will be averaged
	// Moving marks a live frame that is jittered, and averaged with earlier ones. Only such a frame may be approximate.
	Moving bool
	// InMotion marks a live frame that is drawn whole, since it cannot be averaged, while something moves. It may keep earlier frames' shadows.
	InMotion bool
	// Live marks every frame of a window, the samples of a view at rest included.
	Live bool
	// Cut marks a lit live frame that has no history: the first, or one after a jump or an edit.
	Cut bool
	// Jump marks a cut that is only the camera's, and whose picture later frames replace even at rest. It need not wait for the GPU.
	Jump bool
	// KeepViewDepth asks shading for each pixel's depth, parallax included.
	KeepViewDepth bool
}

// Settings is the part of a frame that is documented in package scarp. Changing any of it discards a live view's history.
type Settings struct {
	ViewNumber int // in views.All
	SunShadows bool
	Sky        sky.Settings

	ShadowResolution, Cascades         int // a resolution of 0 suits the picture
	OcclusionStrength, OcclusionRadius float64

	Forward, Antialias, Transparent bool
	BlendLayers                     int

	WireColor                    [3]float64
	WireThickness, WireSmoothing float64
}

// View returns what the frame shows.
func (f *Frame) View() *views.View { return &views.All[f.ViewNumber] }

// KeepsShadows reports whether the frame may use shadow maps that were drawn for other views.
func (f *Frame) KeepsShadows() bool { return f.Moving || f.InMotion }

// Lit reports whether the view shows radiance.
func (f *Frame) Lit() bool { return f.View().Kind == views.Lit }
