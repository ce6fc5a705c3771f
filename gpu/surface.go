package gpu

import (
	"errors"

	"github.com/cogentcore/webgpu/wgpu"
)

// ErrSurfaceOutdated means that a window changed under a frame. Drop the frame and draw the next.
var ErrSurfaceOutdated = errors.New("the window's surface is out of date")

// Surface is the inside of a window, or a canvas. Resize it, draw on it, then present it.
type Surface struct {
	device        *Device
	raw           *wgpu.Surface
	format        Format
	width, height int
	configured    bool

	// The frame's texture is taken as late as possible: a browser withdraws it at the next await.
	frame     *wgpu.Texture
	frameView *wgpu.TextureView

	presented fence // the end of the last frame, if there was one
}

// fence waits until the GPU has done the work that was submitted before it was made.
type fence func()

// Size returns the size in pixels.
func (s *Surface) Size() (width, height int) { return s.width, s.height }

// Format returns the format that pipelines must draw in.
func (s *Surface) Format() Format { return s.format }

// Resize sets the size in pixels from the next frame on.
func (s *Surface) Resize(width, height int) {
	width, height = min(max(width, 1), MaxTextureSize), min(max(height, 1), MaxTextureSize)
	if width != s.width || height != s.height {
		s.width, s.height, s.configured = width, height, false
	}
}

func (s *Surface) view() (*wgpu.TextureView, error) {
	if s.frameView != nil {
		return s.frameView, nil
	}
	if !s.configured {
		s.configure()
		s.configured = true
	}
	frame, err := s.acquire()
	if err != nil {
		s.configured = false
		return nil, err
	}
	s.frame = frame
	s.frameView, err = wholeView(frame, TextureSpec{Label: "surface", Format: s.format})
	return s.frameView, err
}

// Present shows what was submitted since the last call. It waits for the frame before that one,
// so that a slow GPU never has more than two queued and the picture keeps up with the hand.
func (s *Surface) Present() {
	if s.frameView == nil || s.device.hung != nil {
		s.dropFrame()
		return
	}
	s.raw.Present()
	s.dropFrame()
	previous := s.presented
	s.presented = s.device.newFence()
	if previous != nil {
		previous()
	}
}

func (s *Surface) dropFrame() {
	if s.frameView != nil {
		s.frameView.Release()
	}
	if s.frame != nil {
		releaseFrame(s.frame)
	}
	s.frame, s.frameView = nil, nil
}

// Release frees the surface. Call it before closing its window or device.
func (s *Surface) Release() {
	s.dropFrame()
	if s.device.hung == nil { // or else the driver would wait for it without end
		s.raw.Release()
	}
}
