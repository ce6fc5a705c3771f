package gpu

import "github.com/scarp3d/scarp/gpu/internal/driver"

// ErrSurfaceOutdated means that a window changed during a frame. Drop the frame and draw the next.
var ErrSurfaceOutdated = driver.ErrSurfaceOutdated

// Surface is the drawable area of a window or canvas. Resize it, draw on it, then present it.
type Surface struct{ raw *driver.Surface }

func wrapSurface(raw *driver.Surface, err error) (*Surface, error) {
	if err != nil {
		return nil, err
	}
	return &Surface{raw}, nil
}

// Size returns the size in pixels.
func (s *Surface) Size() (width, height int) { return s.raw.Size() }

// Format returns the format that pipelines must draw in.
func (s *Surface) Format() Format { return Format(s.raw.Format()) }

// Resize sets the size in pixels from the next frame on. Each side is clamped to 1..[MaxTextureSize].
func (s *Surface) Resize(width, height int) {
	s.raw.Resize(min(max(width, 1), MaxTextureSize), min(max(height, 1), MaxTextureSize))
}

func (s *Surface) attachmentView() (driver.TextureView, error) { return s.raw.View() }

// Present shows what was submitted since the last call, and waits for the previous frame to finish.
// So at most two frames are in flight, which bounds the input latency on a slow GPU.
func (s *Surface) Present() { s.raw.Present() }

// Release frees the surface. Call it before closing its window or device.
func (s *Surface) Release() { s.raw.Release() }
