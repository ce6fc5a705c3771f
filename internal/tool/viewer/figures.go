package viewer

import (
	"fmt"
	"runtime/metrics"
	"strconv"
	"time"

	"github.com/scarp3d/scarp/gpu"
)

// Figures are those of a recent frame.
type Figures struct {
	Adapter   string  `json:"adapter"`
	FrameMS   float64 `json:"frameMS"` // from its start to that of the next, or to the GPU's end of it
	Passes    []Pass  `json:"passes"`  // where the adapter has timestamps
	Size      [2]int  `json:"size"`    // in pixels
	Patches   int     `json:"patches"`
	Emitted   int     `json:"emitted"`
	Drawn     int     `json:"drawn"`
	GPUBytes  int64   `json:"gpuBytes"`
	HeapBytes int64   `json:"heapBytes"`
}

// Pass is the GPU's time for a part of a frame.
type Pass struct {
	Name string  `json:"name"`
	MS   float64 `json:"ms"`
}

// Figures returns the figures, which are kept up only while they are shown.
func (v *Viewer) Figures() Figures { return v.stage.latest }

// Rows returns the figures as text: what each is, and its value.
func (f Figures) Rows() [][2]string {
	ms := func(value float64) string { return fmt.Sprintf("%.2f ms", value) }
	mb := func(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }
	rows := [][2]string{{"Frame", ms(f.FrameMS)}}
	for _, pass := range f.Passes {
		rows = append(rows, [2]string{"  " + pass.Name, ms(pass.MS)})
	}
	return append(rows, [][2]string{
		{"Pixels", fmt.Sprintf("%d × %d", f.Size[0], f.Size[1])}, {"Patches", thousands(f.Patches)},
		{"Triangles emitted", thousands(f.Emitted)}, {"Triangles drawn", thousands(f.Drawn)},
		{"GPU memory", mb(f.GPUBytes)}, {"CPU memory", mb(f.HeapBytes)},
	}...)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// meter times frames.
type meter struct {
	timer   *gpu.Timer
	started time.Time // the last frame
	drawn   bool      // and it has not been measured
	frameMS float64
	read    time.Time
	due     bool // a reading has been put off, and the loop will be woken for it
	unread  bool
	latest  Figures
}

// readingInterval is the least time between readings, each of which waits for the GPU.
const readingInterval = 500 * time.Millisecond

func (v *Viewer) startMeasuring() {
	s := &v.stage
	if v.figures && s.timer == nil && s.device.HasTimers() {
		s.timer = s.scope.Timer()
	}
	if s.timer != nil {
		s.timer.Forget()
	}
	if s.started = time.Now(); v.figures {
		s.renderer.TimePasses(s.timer)
	}
}

// measure takes the figures of the last frame, if they are shown and due. More frames are coming if moving is true.
func (v *Viewer) measure(moving bool) {
	s := &v.stage
	if !v.figures {
		s.drawn = false
		return
	}
	if s.drawn {
		if !moving {
			_ = s.device.Wait() // as the loop is about to; reading the counts meets any failure again
		}
		s.frameMS, s.drawn, s.unread = float64(time.Since(s.started))/1e6, false, true
	}
	switch wait := readingInterval - time.Since(s.read); {
	case !s.unread:
	case wait <= 0:
		s.unread, s.read = false, time.Now()
		if err := s.readFigures(); err != nil && !s.lost() {
			v.Fail(err)
		}
	case !moving && !s.due:
		s.due = true
		time.AfterFunc(wait, func() { v.Do(func() { s.due = false }) })
	}
}

func (s *stage) readFigures() error {
	stats, err := s.renderer.Stats()
	if err != nil {
		return err
	}
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	s.latest = Figures{
		Adapter: stats.Adapter, FrameMS: s.frameMS, Size: s.size, Patches: stats.Patches, Emitted: stats.TrianglesEmitted, Drawn: stats.TrianglesDrawn,
		GPUBytes: stats.GPUBytes, HeapBytes: int64(heap[0].Value.Uint64()),
	}
	if s.timer == nil {
		return nil
	}
	spans, err := s.timer.Read()
	for _, span := range spans {
		s.latest.Passes = append(s.latest.Passes, Pass{span.Name, max(float64(span.Time)/1e6, 0)})
	}
	return err
}
