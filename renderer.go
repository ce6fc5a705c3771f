package scarp

import (
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/gpuscene"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/render/pass"
	"github.com/scarp3d/scarp/tess"
)

// Renderer draws scenes on one device. A device and all its renderers are for one goroutine at a time, which
// need not always be the same. To draw on several goroutines at once, open a device for each.
type Renderer struct {
	scene  *gpuscene.Scene // the last that was drawn or exported
	passes *render.Renderer
	frame  pass.Frame // kept so that describing a frame allocates nothing
}

// NewRenderer returns a renderer. Release it before closing the device.
func NewRenderer(device *gpu.Device) (*Renderer, error) {
	scene, err := gpuscene.New(device)
	if err != nil {
		return nil, err
	}
	return &Renderer{scene: scene, passes: render.New(scene)}, nil
}

// Release frees the renderer's GPU memory.
func (r *Renderer) Release() {
	r.passes.Release()
	r.scene.Release()
}

// Draw draws a scene on a window's surface or a texture, and returns without waiting for the GPU to finish it.
// Natively, the first frame and one after a cut or an edit wait for their tessellation.
// The first frame of a terrain, a texture set or a view takes longer, to upload and to compile.
//
// A lit frame builds on the one before. While the camera, objects or lights move, it is rendered at [Rendering.Scale] and averaged with
// earlier frames. After an edit or a jump it is drawn whole. While nothing changes, it converges to a still: see [Renderer.Converged].
func (r *Renderer) Draw(target gpu.Target, scene *Scene, view View) error {
	width, height := target.Size()
	frame, err := r.untiledFrame(scene, view, width, height)
	if err != nil {
		return err
	}
	return r.passes.DrawLive(frame, target, scene.Render.Scale, scene.Render.Samples)
}

// Converged reports whether the last [Renderer.Draw] gave the final picture of its scene. Until it does, draw again even if
// nothing has changed. After that, a program that keeps its picture can leave the GPU idle.
func (r *Renderer) Converged() bool { return r.passes.Converged() }

// Loading returns how many pages of a streamed terrain or of a large mesh the last frame was still waiting for. While there are any,
// draw again even if nothing has changed. The error says why one of them could not be read: the coarser level
// stays on screen, and later frames try again.
func (r *Renderer) Loading() (pages int, err error) { return r.scene.Loading() }

// Stats are the figures of a frame.
type Stats struct {
	Adapter          string `json:"adapter"`
	Patches          int    `json:"patches"`
	TrianglesEmitted int    `json:"triangles_emitted"` // after patch culling
	TrianglesDrawn   int    `json:"triangles_drawn"`   // after all culling
	// ErrorPxAchieved is ErrorPx, or more where the budget is reached. In edge mode it is the length of the
	// longest edge, which the error stays under. The other modes bound nothing: it is -1.
	ErrorPxAchieved float64 `json:"error_px_achieved"`
	GPUBytes        int64   `json:"gpu_bytes"` // of all the device's buffers and textures
	// Rasteriser is the one that drew the camera's small triangles. It is never AutoRasteriser.
	Rasteriser Rasteriser `json:"rasteriser"`
}

// Stats waits for the last frame and returns its figures. Those of a tiled still are summed over its tiles.
func (r *Renderer) Stats() (Stats, error) {
	counts, settings, err := r.passes.Stats()
	if err != nil {
		return Stats{}, err
	}
	achieved := settings.Pixels() * counts.Scale
	if settings.Mode == tess.ModeDistance || settings.Mode == tess.ModeUniform {
		achieved = -1
	}
	rasteriser := HardwareRasteriser
	if r.passes.UsedComputeRasteriser() {
		rasteriser = ComputeRasteriser
	}
	device := r.scene.Device()
	return Stats{
		Adapter: device.Info().Name, Patches: counts.Patches, TrianglesEmitted: counts.Emitted, TrianglesDrawn: counts.Drawn,
		ErrorPxAchieved: achieved, GPUBytes: device.Bytes(), Rasteriser: rasteriser,
	}, nil
}

// TimePasses has later frames mark a timer after each of their passes. A pass can have several spans. Read it after every frame. Nil stops it.
func (r *Renderer) TimePasses(timer *gpu.Timer) { r.passes.SetTimer(timer) }
