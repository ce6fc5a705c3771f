package display

import (
	"runtime/metrics"
	"slices"
	"time"

	"github.com/scarp3d/scarp/internal/tool/viewer/notice"
)

// readInterval is the shortest time between readings of the figures, each of which waits for the GPU.
const readInterval = 500 * time.Millisecond

// Meter measures frames while it is enabled. Otherwise it costs nothing.
type Meter struct {
	devices  *Devices
	notices  *notice.Board
	onEnable func()
	enabled  bool
}

// timing is a meter's state on one device.
type timing struct {
	frameStart time.Time
	frameMS    float64
	unmeasured bool // a frame has been drawn, and frameMS is not yet its time
	unread     bool // a frame has been measured since the last reading
	lastRead   time.Time
	wakeSet    bool // a reading has been put off, and a timer will wake the main loop for it
	latest     Figures
}

// NewMeter returns a disabled meter. It calls onEnable to ask for a frame to measure.
func NewMeter(devices *Devices, notices *notice.Board, onEnable func()) *Meter {
	return &Meter{devices: devices, notices: notices, onEnable: onEnable}
}

// Enabled reports whether frames are being measured.
func (m *Meter) Enabled() bool { return m.enabled }

// Enable starts or stops the measuring.
func (m *Meter) Enable(on bool) {
	if on && !m.enabled {
		m.onEnable()
	}
	m.enabled = on
}

// Figures returns the last reading.
func (m *Meter) Figures() Figures { return m.devices.current.timing.latest }

func (m *Meter) startFrame() {
	s := &m.devices.current
	if m.enabled {
		s.frameTimer.prepare(s.scope)
	}
	s.timing.frameStart = time.Now()
}

// Update times the last frame, and takes a reading if one is due. Another frame is about to be drawn if moreFrames is true.
func (m *Meter) Update(moreFrames bool) {
	s := &m.devices.current
	t := &s.timing
	if !m.enabled {
		t.unmeasured = false
		return
	}
	if t.unmeasured {
		if !moreFrames {
			_ = s.device.Wait() // the loop is about to be idle anyway; Read reports any failure
		}
		t.frameMS, t.unmeasured, t.unread = float64(time.Since(t.frameStart))/1e6, false, true
	}
	switch wait := readInterval - time.Since(t.lastRead); {
	case !t.unread:
	case wait <= 0:
		t.unread, t.lastRead = false, time.Now()
		if err := m.Read(); err != nil && !s.lost() {
			m.notices.Fail(err)
		}
	case !moreFrames && !t.wakeSet:
		t.wakeSet = true
		time.AfterFunc(wait, func() { m.devices.queue.Post(func() { t.wakeSet = false }) })
	}
}

// Read takes a reading now, and waits for the GPU to do so.
func (m *Meter) Read() error {
	s := &m.devices.current
	t := &s.timing
	stats, err := s.renderer.Stats()
	if err != nil {
		return err
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	s.frameTimer.poll()
	t.latest = Figures{
		Adapter: stats.Adapter, FrameMS: t.frameMS, Size: s.size, Patches: stats.Patches, Emitted: stats.TrianglesEmitted, Drawn: stats.TrianglesDrawn,
		GPUBytes: stats.GPUBytes, HeapBytes: int64(heap[0].Value.Uint64()),
		Passes: slices.Clone(s.frameTimer.passes), Rasteriser: string(stats.Rasteriser), Scale: s.motion.scale, ErrorPx: s.motion.errorPx,
	}
	return nil
}
