// Package render draws frames of a scene. The frame is the list of passes in [Renderer.record].
//
// The passes are in the packages shadow, visibility, shade and post, and package pass says how to write one.
// This package also sequences live frames, builds stills from tiles and samples, and picks.
package render

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/gpuscene/environment"
	"github.com/scarp3d/scarp/internal/gpuscene/light"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/internal/render/post"
	"github.com/scarp3d/scarp/internal/render/shade"
	"github.com/scarp3d/scarp/internal/render/shadow"
	"github.com/scarp3d/scarp/internal/render/visibility"
	"github.com/scarp3d/scarp/tess"
)

// Renderer is the passes, and what they keep from frame to frame.
type Renderer struct {
	context *pass.Context
	live    live
	stills  stillPictures

	skyVisibility shade.SkyVisibility
	layerCache    shade.LayerCache
	shadows       shadow.Pass
	tessellation  visibility.Tessellation
	rasteriser    rasteriserChoice
	opaque        visibility.Opaque
	dataView      shade.DataView
	occlusion     shade.AmbientOcclusion
	transparency  shade.Transparency
	deferred      shade.Deferred
	forward       shade.Forward
	toneMap       post.ToneMap
	display       post.Display

	// What can be read back of the last frame.
	visible      visibility.Buffer
	image        shade.Image
	settings     tess.Settings
	earlierTiles tess.Stats // the sum over a still's tiles before its last
}

// New returns a renderer of a scene. It holds no GPU memory until it draws.
func New(scene *gpuscene.Scene) *Renderer { return &Renderer{context: pass.NewContext(scene)} }

// Release frees the passes' GPU memory, but not the scene's.
func (r *Renderer) Release() {
	r.context.Release()
	*r = *New(r.context.Scene) // so that nothing can be read back from freed resources
}

// SetTimer has later frames mark a timer, which may be nil, after each pass.
func (r *Renderer) SetTimer(timer *gpu.Timer) { r.context.Timer = timer }

// Draw submits a frame that stands alone, and returns without waiting for the GPU to finish it.
func (r *Renderer) Draw(f *pass.Frame, target post.Target) error {
	bounds, err := r.updateScene(f)
	out := output{target: target}
	if target.Color != nil {
		out.pictures = r
	}
	return r.submit(f, bounds, err, out)
}

// output says what becomes of a frame's shaded image.
type output struct {
	pictures pictureRecorder // nil to stop before tone mapping
	target   post.Target     // without a colour attachment, the picture is not displayed
}

// pictureRecorder takes a shaded image to a picture: alone, or as one of the samples of a still or the frames of a live view.
type pictureRecorder interface {
	recordPicture(c *pass.Context, toneMap *post.ToneMap, in post.ToneMapInputs, visible visibility.Buffer) *gpu.Texture
}

func (r *Renderer) recordPicture(c *pass.Context, toneMap *post.ToneMap, in post.ToneMapInputs, _ visibility.Buffer) *gpu.Texture {
	return toneMap.Record(c, in, nil)
}

// updateScene brings the scene's contents on the GPU in line with a frame.
func (r *Renderer) updateScene(f *pass.Frame) (gpuscene.Bounds, error) {
	if err := r.context.Scene.Update(&f.Request); err != nil {
		return gpuscene.Bounds{}, err
	}
	return r.context.Scene.Bounds(&f.Request), nil
}

// submit draws a frame, given the results of updateScene.
func (r *Renderer) submit(f *pass.Frame, bounds gpuscene.Bounds, err error, out output) error {
	c := r.context
	c.Begin(f)
	c.Fail(err)
	var sky *environment.Environment
	if !c.Failed() {
		sky, err = r.placeScene(c, bounds)
		c.Fail(err)
	}
	if !c.Failed() {
		r.settings, r.earlierTiles = f.Tessellation, tess.Stats{}
		r.record(c, sky, out)
	}
	return c.Submit()
}

// record is the frame. Each pass takes what it reads and returns what it writes.
func (r *Renderer) record(c *pass.Context, sky *environment.Environment, out output) {
	c.Mark("start")
	in := shade.Inputs{Environment: sky}
	in.Lightmap = c.Scene.Lightmap()
	in.SkyVisibility = r.skyVisibility.Record(c)
	in.Layers = r.layerCache.Record(c)
	in.Lights = r.shadows.Record(c)
	in.Triangles = r.tessellation.Record(c)
	r.rasteriser.Begin(c)
	in.Visible = r.opaque.Record(c, in.Triangles)
	r.rasteriser.End(c)

	var image shade.Image
	if c.Lit() {
		in.Occlusion = r.occlusion.Record(c, in.Visible.Depth)
		in.InFront = r.transparency.Record(c, in, &r.deferred)
		if c.Forward && !c.View().ShowsTriangles() {
			image = r.forward.Record(c, in)
		} else {
			image = r.deferred.Record(c, in)
		}
		image.Blended = in.InFront
	} else {
		image = r.dataView.Record(c, in.SurfaceInputs)
	}

	if out.pictures != nil {
		picture := out.pictures.recordPicture(c, &r.toneMap, post.ToneMapInputs{Image: image, Environment: sky}, in.Visible)
		if out.target.Color != nil {
			r.display.Record(c, post.DisplayInputs{Color: picture, Values: image.Values}, out.target)
		}
	}
	r.visible, r.image = in.Visible, image
}

// placeScene updates the sky, and plans the shadow maps.
// Objects are placed last, since those out of view matter only if they can cast a shadow into it.
func (r *Renderer) placeScene(c *pass.Context, bounds gpuscene.Bounds) (sky *environment.Environment, err error) {
	// Forward shading with parallax depth has no binding to spare for clusters. Deferred shading gives the same picture.
	c.Forward = c.Forward && (c.Scene.Clusters() == nil || !c.Scene.Features().ParallaxDepth)
	var sun light.Light
	if c.Lit() {
		sky = c.Scene.Environment(&c.Commands, &c.Request, &c.Sky, c.ToSun)
		if c.Failed() {
			return nil, c.Commands.Err()
		}
		toSun, irradiance := sky.Sun()
		sun = light.Sun(toSun, irradiance, c.SunShadows)
	}
	if err := r.shadows.Plan(c, sun, bounds); err != nil {
		return nil, err
	}
	return sky, c.Scene.Place(&c.Request, r.shadows.Volumes(c.Frame))
}
