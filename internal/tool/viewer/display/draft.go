package display

import (
	"errors"
	"fmt"

	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer/document"
	"github.com/scarp3d/scarp/internal/tool/viewer/preview"
)

// draftPreview is the preview of a draft, on one device.
type draftPreview struct {
	of *document.Built // nil if there is no preview
	*preview.Preview
}

func (p *draftPreview) release() {
	if p.of != nil {
		p.Release()
	}
	*p = draftPreview{}
}

// Previewing reports whether the picture is the preview of a draft.
func (d *Display) Previewing() bool { return d.previewing }

// drawDraft draws the shown scene's preview. It returns only errors of the window or the device:
// any fault in the scene is reported when the scene itself is drawn.
func (d *Display) drawDraft(target gpu.Target) error {
	s := &d.Host.Devices.current
	s.target = nil // there is no frame to refine
	err := d.drawPreview(target)
	switch {
	case err == nil:
		d.previewing = true
	case errors.Is(err, gpu.ErrSurfaceOutdated):
		d.stale = true
		return err
	case s.lost():
		return fmt.Errorf("%w: %w", errDevice, err)
	}
	return nil
}

func (d *Display) drawPreview(target gpu.Target) error {
	s, shown := &d.Host.Devices.current, d.Host.Loader.Shown()
	if s.preview.of != shown {
		s.preview.release()
		p, err := preview.New(s.device, d.Host.Camera.Scene())
		if err != nil {
			return err
		}
		s.preview = draftPreview{shown, p}
	}
	err := s.preview.Draw(target, d.Host.Camera.Current())
	if err == nil && !d.previewing {
		err = s.device.Wait() // so that the slow work starts only once the first picture is visible
	}
	return err
}
