package scarp

import (
	"fmt"
	"image"
	"math"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/render"
	"github.com/scarp3d/scarp/internal/vec"
	"github.com/scarp3d/scarp/tess"
)

// Renderer draws scenes on one device. It is for one goroutine at a time.
type Renderer struct {
	device   *gpu.Device
	passes   *render.Renderer
	settings tess.Settings // of the last frame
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
	return r.draw(target, scene, view, width, height)
}

func (r *Renderer) draw(target gpu.Target, scene *Scene, view View, width, height int) error {
	frame, err := r.frame(scene, view, width, height)
	if err != nil {
		return err
	}
	r.settings = scene.Tessellation
	return r.passes.Draw(&frame, target)
}

func (r *Renderer) frame(s *Scene, view View, width, height int) (render.Frame, error) {
	if err := s.Validate(); err != nil {
		return render.Frame{}, err
	}
	if min(width, height) < 1 || max(width, height) > gpu.MaxTextureSize {
		return render.Frame{}, fmt.Errorf("a picture of %dx%d is outside 1 to %d pixels a side", width, height, gpu.MaxTextureSize)
	}
	frame := render.Frame{
		Geometry: render.Geometry{
			Width: width, Height: height, FOV: s.Camera.FOV, Near: s.Camera.near(),
			Eye: s.Camera.Eye, DetailEye: s.Camera.Eye, Forward: s.Camera.Target.Sub(s.Camera.Eye).Unit(),
			Tessellation: s.Tessellation, Culling: s.Culling,
		},
		Terrain: s.Terrain, View: string(view),
		Sun: vec.Bearing(s.Sun.Azimuth, s.Sun.Elevation), Shadows: s.Sun.Shadows,
		Visibility: s.Visibility, Exposure: math.Exp2(s.Exposure),
		WireColor: s.Wireframe.Color, WireThickness: s.Wireframe.Thickness, WireSmoothing: s.Wireframe.Smoothing,
	}
	if s.Camera.DetailEye != nil {
		frame.DetailEye = *s.Camera.DetailEye
	}
	for _, object := range s.Objects {
		frame.Objects = append(frame.Objects, render.Object(*object))
	}
	return frame, nil
}

// Image draws a scene and returns it as a screen would show it.
func (r *Renderer) Image(scene *Scene, view View, width, height int) (*image.RGBA, error) {
	scope := r.device.NewScope()
	defer scope.Release()
	target := scope.Texture(gpu.TextureSpec{Label: "the picture", Width: width, Height: height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	if target == nil {
		return nil, scope.Err()
	}
	if err := r.Draw(target, scene, view); err != nil {
		return nil, err
	}
	pixels, err := target.Read()
	if err != nil {
		return nil, err
	}
	return &image.RGBA{Pix: pixels, Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}, nil
}

// Floats is a picture of raw values.
type Floats struct {
	Width, Height int
	Pixels        [][3]float32 // top row first
}

// At returns a pixel.
func (f *Floats) At(x, y int) [3]float32 { return f.Pixels[y*f.Width+x] }

// Floats draws a scene and returns the view's own values, with no tone mapping and no smoothing.
func (r *Renderer) Floats(scene *Scene, view View, width, height int) (*Floats, error) {
	if err := r.draw(nil, scene, view, width, height); err != nil {
		return nil, err
	}
	pixels, err := r.passes.Picture()
	if err != nil {
		return nil, err
	}
	out := &Floats{width, height, make([][3]float32, len(pixels))}
	nan := float32(math.NaN())
	for i, p := range pixels {
		switch ahead := p[3]; {
		case ahead == 0 && !view.hasSky():
			out.Pixels[i] = [3]float32{nan, nan, nan}
		case view == Depth:
			out.Pixels[i] = [3]float32{ahead, ahead, ahead}
		case view == Position:
			out.Pixels[i] = scene.Camera.Eye.Add(Vec3{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])}).Float32()
		default:
			out.Pixels[i] = [3]float32(p[:3])
		}
	}
	return out, nil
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

// Stats waits for the last frame and returns its figures.
func (r *Renderer) Stats() (Stats, error) {
	tessellator, err := r.passes.Tessellator()
	if err != nil {
		return Stats{}, err
	}
	counts, err := tessellator.Stats()
	achieved := r.settings.Pixels() * counts.Scale
	if r.settings.Mode == tess.ModeDistance || r.settings.Mode == tess.ModeUniform {
		achieved = -1
	}
	return Stats{
		Adapter: r.device.Info().Name, Patches: counts.Patches, TrianglesEmitted: counts.Emitted, TrianglesDrawn: counts.Drawn,
		ErrorPxAchieved: achieved, GPUBytes: r.device.Bytes(),
	}, err
}

// TimePasses has later frames mark a timer after each of their passes. Read it after every frame. Nil stops it.
func (r *Renderer) TimePasses(timer *gpu.Timer) { r.passes.Timer = timer }
