package display

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/viewer/workqueue"
)

// deviceState is everything that the viewer keeps on one GPU device, and loses with it.
type deviceState struct {
	device     *gpu.Device
	renderer   *scarp.Renderer // nil while no device is open
	scope      *gpu.Scope
	closed     chan struct{}
	timing     timing
	frameTimer frameTimer
	preview    draftPreview

	target       gpu.Target    // holds the last frame
	size         [2]int        // of that frame, in pixels
	motion       motionQuality // in force at that frame
	pendingPages int           // terrain pages that it was waiting for
	retrying     bool          // this device replaces one that failed on a scene that had been drawn before
}

// open opens a device, and wakes the main loop when that is lost.
func (s *deviceState) open(queue *workqueue.Queue) error {
	device, err := gpu.Open()
	if err != nil {
		return err
	}
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		device.Close()
		return err
	}
	*s = deviceState{device: device, renderer: renderer, scope: device.NewScope(), closed: make(chan struct{}), retrying: s.retrying}
	go func(lost, closed <-chan struct{}) {
		select {
		case <-lost:
			queue.Wake()
		case <-closed:
		}
	}(device.Lost(), s.closed)
	return nil
}

func (s *deviceState) close() {
	close(s.closed)
	s.renderer.Release()
	s.preview.release()
	s.scope.Release()
	s.device.Close()
	s.device, s.renderer, s.pendingPages = nil, nil, 0
}

func (s *deviceState) lost() bool {
	select {
	case <-s.device.Lost():
		return true
	default:
		return false
	}
}

// errDevice marks a failure that may not recur on a new device.
var errDevice = errors.New("the GPU device failed")

// Devices owns the GPU device in use. It replaces it when it is lost, or when a new scene has been warmed up on another.
type Devices struct {
	// WarmUps has each new input drawn once on a second device, so that its first frame does not stall the window.
	WarmUps bool
	// Precompiles has a warm-up start on its pipelines before it prepares its data. That pays in a browser, which compiles in the background.
	Precompiles bool

	queue       *workqueue.Queue
	current     deviceState
	next        *deviceState  // warmed up, and about to replace the current one
	windowReady chan struct{} // closed once the window's loop has started
	markReady   func()
}

// NewDevices opens no device yet.
func NewDevices(queue *workqueue.Queue) *Devices {
	ready := make(chan struct{})
	return &Devices{queue: queue, windowReady: ready, markReady: sync.OnceFunc(func() { close(ready) })}
}

// Run calls loop with one device after another, until loop returns nil for a device that has not [Devices.Expired],
// or too many devices have failed.
func (d *Devices) Run(loop func(*gpu.Device) error) error {
	var losses LossCounter
	for {
		if d.next != nil {
			d.current, d.next = *d.next, nil
		} else if err := d.current.open(d.queue); err != nil {
			return err
		}
		err := loop(d.current.device)
		if err == nil && d.current.lost() {
			err = errDevice
		}
		d.current.close()
		if d.next != nil {
			continue
		}
		if err == nil {
			return nil
		}
		if err := losses.Add(err); err != nil {
			return err
		}
	}
}

// Expired reports whether the loop that [Devices.Run] called should return, because its device is lost or is to be replaced.
func (d *Devices) Expired() bool { return d.current.lost() || d.next != nil }

// LossCounter counts the devices that have failed in quick succession.
type LossCounter struct {
	count int
	last  time.Time
}

// Add counts one more, and returns an error if it is time to give up.
func (l *LossCounter) Add(cause error) error {
	const maxRetries, forgetAfter = 3, 30 * time.Second
	if time.Since(l.last) > forgetAfter {
		l.count = 0
	}
	l.count, l.last = l.count+1, time.Now()
	if l.count > maxRetries {
		return fmt.Errorf("giving up after %d new devices: %w", maxRetries, cause)
	}
	return nil
}
