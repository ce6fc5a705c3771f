package scarp

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/tess"
)

// Renderer draws scenes on one device. A device and all its renderers are for one goroutine at a time, which
// need not always be the same. To draw on several goroutines at once, open a device for each.
type Renderer struct {
	device   *gpu.Device
	passes   *render.Renderer
	asked    render.Frame
	settings tess.Settings // of the last frame
	earlier  *tess.Stats   // of the last still's tiles before its last
}

// NewRenderer returns a renderer. Release it before closing the device.
func NewRenderer(device *gpu.Device) (*Renderer, error) {
	passes, err := render.New(device)
	if err != nil {
		return nil, err
	}
	return &Renderer{device: device, passes: passes}, nil
}

// Release frees the renderer's GPU memory.
func (r *Renderer) Release() { r.passes.Release() }

// Draw draws a scene on a window's surface or a texture, and returns without waiting for the GPU.
// The first frame of a terrain, a texture set or a view takes longer, to upload and to compile.
func (r *Renderer) Draw(target gpu.Target, scene *Scene, view View) error {
	width, height := target.Size()
	frame, err := r.frame(scene, view, width, height)
	if err != nil {
		return err
	}
	return r.passes.Draw(frame, target)
}

// Stats are the figures of a frame.
type Stats struct {
	Adapter          string `json:"adapter"`
	Patches          int    `json:"patches"`
	TrianglesEmitted int    `json:"triangles_emitted"` // after patch culling
	TrianglesDrawn   int    `json:"triangles_drawn"`   // after all culling
	// ErrorPxAchieved is ErrorPx, or more where the budget binds. In edge mode it is the length of the
	// longest edge, which the error stays under. The other modes bound nothing: it is -1.
	ErrorPxAchieved float64 `json:"error_px_achieved"`
	GPUBytes        int64   `json:"gpu_bytes"` // of all the device's buffers and textures
}

// counts waits for the last frame, and adds its counts to those of the tiles before it.
func (r *Renderer) counts() (tess.Stats, error) {
	tessellator, err := r.passes.Tessellator()
	if err != nil {
		return tess.Stats{}, err
	}
	c, err := tessellator.Stats()
	if err != nil {
		return c, err
	}
	hidden, err := r.passes.Hidden()
	c.Drawn -= hidden
	if e := r.earlier; e != nil {
		c = tess.Stats{Patches: c.Patches + e.Patches, Emitted: c.Emitted + e.Emitted, Drawn: c.Drawn + e.Drawn, Scale: max(c.Scale, e.Scale)}
	}
	return c, err
}

// Stats waits for the last frame and returns its figures. Those of a tiled still are summed over its tiles.
func (r *Renderer) Stats() (Stats, error) {
	counts, err := r.counts()
	if err != nil {
		return Stats{}, err
	}
	achieved := r.settings.Pixels() * counts.Scale
	if r.settings.Mode == tess.ModeDistance || r.settings.Mode == tess.ModeUniform {
		achieved = -1
	}
	return Stats{
		Adapter: r.device.Info().Name, Patches: counts.Patches, TrianglesEmitted: counts.Emitted, TrianglesDrawn: counts.Drawn,
		ErrorPxAchieved: achieved, GPUBytes: r.device.Bytes(),
	}, nil
}

// TimePasses has later frames mark a timer after each of their passes. Read it after every frame. Nil stops it.
func (r *Renderer) TimePasses(timer *gpu.Timer) { r.passes.Timer = timer }
