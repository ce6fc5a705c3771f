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
}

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

// Present shows what was submitted since the last call.
func (s *Surface) Present() {
	if s.frameView != nil {
		s.raw.Present()
	}
	s.dropFrame()
}

func (s *Surface) dropFrame() {
	if s.frameView != nil {
		s.frameView.Release()
	}
	if s.frame != nil {
		s.frame.Release()
	}
	s.frame, s.frameView = nil, nil
}

// Release frees the surface. Call it before closing its window or device.
func (s *Surface) Release() {
	s.dropFrame()
	s.raw.Release()
}
