package viewer

import (
	"errors"
	"fmt"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

// stage is all that the viewer has on one device.
type stage struct {
	device   *gpu.Device
	renderer *scarp.Renderer
	scope    *gpu.Scope
	closed   chan struct{}
	meter

	target   gpu.Target // that holds the last frame
	size     [2]int     // of that
	pages    int        // that it was waiting for
	retrying bool       // the last device failed on a scene that had been drawn before
}

func (s *stage) open(do func(func())) (err error) {
	*s = stage{retrying: s.retrying, closed: make(chan struct{})}
	if s.device, err = gpu.Open(); err != nil {
		return err
	}
	if s.renderer, err = scarp.NewRenderer(s.device); err != nil {
		s.device.Close()
		return err
	}
	s.scope = s.device.NewScope()
	go func(lost, closed <-chan struct{}) {
		select {
		case <-lost:
			do(func() {}) // the loop may be asleep
		case <-closed:
		}
	}(s.device.Lost(), s.closed)
	return nil
}

func (s *stage) close() {
	close(s.closed)
	s.renderer.Release()
	s.scope.Release()
	s.device.Close()
	s.device, s.renderer, s.pages = nil, nil, 0
}

func (s *stage) lost() bool {
	select {
	case <-s.device.Lost():
		return true
	default:
		return false
	}
}

func (s *stage) streaming() string {
	if s.pages == 0 {
		return ""
	}
	return fmt.Sprintf("Streaming terrain: %d to go", s.pages)
}

// draw draws the scene, unless a texture holds it already. One that cannot be drawn gives way to the last that could.
// An error is the window's or the device's.
func (v *Viewer) draw(target gpu.Target) error {
	s := &v.stage
	if _, lasts := target.(*gpu.Texture); lasts && target == s.target && !v.stale {
		return nil
	}
	if v.stale = false; v.shown == nil {
		return nil
	}
	err := v.drawShown(target)
	if err != nil && !errors.Is(err, gpu.ErrSurfaceOutdated) && !s.lost() && v.good != nil && v.good != v.shown {
		cause, broken := err, v.shown
		v.show(v.good)
		v.retreat(v.good.step)
		v.Fail(cause)
		v.missed = append([]string{broken.origin.input}, broken.Files...) // mending one of them tries again
		v.stale, err = false, v.drawShown(target)
	}
	switch {
	case err == nil:
		v.good, s.target, s.retrying = v.shown, target, false
		s.size[0], s.size[1] = target.Size()
		v.stream()
	case errors.Is(err, gpu.ErrSurfaceOutdated):
		v.stale = true
		return err
	case s.lost(), v.good != nil && !s.retrying:
		s.retrying = true
		return fmt.Errorf("%w: %w", errDevice, err)
	default:
		v.Fail(err)
	}
	return nil
}

func (v *Viewer) drawShown(target gpu.Target) error {
	s := &v.stage
	v.startMeasuring()
	defer s.renderer.TimePasses(nil) // a screenshot has more passes than a timer has marks
	err := s.renderer.Draw(target, v.scene(), v.view)
	if err == nil && v.good == nil {
		err = s.device.Wait() // Ready means that there is something to see
	}
	s.drawn = err == nil
	return err
}

// stream has a paged terrain drawn again while it waits for pages, but not so often that the waiting keeps the GPU busy.
func (v *Viewer) stream() {
	const pause = 30 * time.Millisecond
	var err error
	if v.stage.pages, err = v.stage.renderer.Loading(); err != nil {
		v.Fail(err)
	}
	if v.stage.pages > 0 {
		time.AfterFunc(pause, func() { v.Do(func() { v.stale = true }) })
	}
}
