//go:build cgo || js

package driver

import (
	"errors"
	"runtime"
	"time"

	"github.com/cogentcore/webgpu/wgpu"
)

var errBorrowedSurface = errors.New("a borrowed device has no surfaces: borrow the texture of the host's surface instead")

// Surface is the swap chain of a window or canvas. A new one is 1x1.
type Surface struct {
	device        *Device
	raw           *wgpu.Surface
	format        Format
	width, height int
	configured    bool // raw has been configured for this size

	// The current frame's texture and view, or nil. They are acquired as late as possible,
	// because a browser expires the texture at the next await.
	frame     *wgpu.Texture
	frameView TextureView
	acquired  time.Time // of the last frame

	previousFrame fence // nil before the first frame
}

// fence waits until the GPU has finished the work that was submitted before the fence was made.
type fence func()

// Size returns the size in pixels.
func (s *Surface) Size() (width, height int) { return s.width, s.height }

// Format returns the format of the frames.
func (s *Surface) Format() Format { return s.format }

// Resize sets the size in pixels from the next frame on.
func (s *Surface) Resize(width, height int) {
	if width != s.width || height != s.height {
		s.width, s.height, s.configured = width, height, false
	}
}

// View returns the current frame, and acquires it on the first call after [Surface.Present]. Do not release the result.
func (s *Surface) View() (TextureView, error) {
	if s.frameView.raw != nil {
		return s.frameView, nil
	}
	// Firefox can stop showing a worker's frames, with no error, until its canvas is configured again. So that is done after each pause.
	const pause = 50 * time.Millisecond
	if !s.configured || runtime.GOOS == "js" && time.Since(s.acquired) > pause {
		s.configure()
		s.configured = true
	}
	s.acquired = time.Now()
	frame, err := s.acquireFrame()
	if err != nil {
		s.configured = false
		return TextureView{}, err
	}
	s.frame = frame
	s.frameView, err = createView(frame, ViewDesc{Label: "surface", Format: s.format, Mips: 1, Layers: 1})
	return s.frameView, err
}

// Present shows the current frame, if there is one, and waits for the previous frame. So at most two are in flight.
func (s *Surface) Present() {
	if s.frameView.raw == nil || s.device.hung != nil {
		s.releaseFrame()
		return
	}
	s.raw.Present()
	s.releaseFrame()
	waitForPrevious := s.previousFrame
	s.previousFrame = s.device.newFence()
	if waitForPrevious != nil {
		waitForPrevious()
	}
}

func (s *Surface) releaseFrame() {
	if s.frameView.raw != nil {
		s.frameView.Release()
	}
	if s.frame != nil {
		releaseSurfaceTexture(s.frame)
	}
	s.frame, s.frameView = nil, TextureView{}
}

// Release frees the surface.
func (s *Surface) Release() {
	s.releaseFrame()
	if s.device.hung == nil { // the system's driver would wait for a hung device for ever
		s.raw.Release()
	}
}
