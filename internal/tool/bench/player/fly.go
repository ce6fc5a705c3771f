package player

import (
	"image"
	"runtime"
	"slices"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
)

// Mode is how frames are timed.
type Mode int

// Modes. All but Waited need an adapter with timestamps.
const (
	Waited  Mode = iota // each frame is waited for, and timed by the CPU's clock
	Queued              // frames are queued back to back, since an idle GPU lowers its clock, and timed by timestamps
	Stepped             // as Queued, with a timestamp after each dispatch and pass too
)

// Take is a run of consecutive live frames.
type Take struct {
	LeadIn  []scarp.Camera // drawn first, and not timed
	WarmUp  time.Duration  // how long the lead-in is repeated for, after the round that compiles the shaders
	Cameras []scarp.Camera
	Mode    Mode
	Keep    []int // the Cameras whose pictures are wanted, in mode Waited
}

// Frame is what one live frame gave.
type Frame struct {
	Time time.Duration // of the whole frame
	Wall time.Duration // by the CPU's clock; for queued frames, the mean of the take
	CPU  time.Duration // of the call of Draw

	Spans []gpu.Span // not in mode Waited

	// These are in mode Waited only.
	Work        time.Duration // the CPU time of all the process's threads, or 0 where the system does not tell
	Allocations int
	Stats       scarp.Stats
	Picture     *image.RGBA
}

// Fly implements [Build].
func (p *Player) Fly(t Take) ([]Frame, error) {
	if t.Mode != Waited {
		return p.flyQueued(t)
	}
	if err := p.leadIn(t); err != nil {
		return nil, err
	}
	frames := make([]Frame, len(t.Cameras))
	for i, camera := range t.Cameras {
		if err := p.drawAndWait(camera, slices.Contains(t.Keep, i), &frames[i]); err != nil {
			return nil, err
		}
	}
	return frames, nil
}

// draw submits a frame, and returns how long that took.
func (p *Player) draw(camera scarp.Camera) (time.Duration, error) {
	p.scene.Camera = camera
	if p.flight.Step != nil {
		p.flight.Step(&p.scene)
	}
	start := time.Now()
	err := p.renderer.Draw(p.target, &p.scene, p.view)
	return time.Since(start), err
}

func (p *Player) leadIn(t Take) error {
	if len(t.LeadIn) == 0 {
		return nil
	}
	runtime.GC() // so that garbage from loading is not collected during the timing
	var start time.Time
	for round := 0; round == 0 || time.Since(start) < t.WarmUp; round++ {
		for _, camera := range t.LeadIn {
			if _, err := p.draw(camera); err != nil {
				return err
			}
		}
		if err := p.device.Wait(); err != nil {
			return err
		}
		if round == 0 {
			start = time.Now()
		}
	}
	return nil
}

func (p *Player) drawAndWait(camera scarp.Camera, keep bool, f *Frame) (err error) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work, start := processTime(), time.Now()
	f.CPU, err = p.draw(camera)
	runtime.ReadMemStats(&after)
	if err == nil {
		err = p.device.Wait()
	}
	if err != nil {
		return err
	}
	f.Time, f.Work = time.Since(start), processTime()-work
	f.Wall, f.Allocations = f.Time, int(after.Mallocs-before.Mallocs)
	f.Stats, err = p.renderer.Stats()
	if err != nil || !keep {
		return err
	}
	width, height := p.target.Size()
	f.Picture = &image.RGBA{Stride: 4 * width, Rect: image.Rect(0, 0, width, height)}
	f.Picture.Pix, err = p.target.Read()
	return err
}

func (p *Player) flyQueued(t Take) (frames []Frame, err error) {
	scope := p.device.NewScope()
	defer scope.Release()
	frames, timers := make([]Frame, len(t.Cameras)), make([]*gpu.Timer, len(t.Cameras))
	for i := range timers {
		timers[i] = scope.Timer()
		if err := scope.Err(); err != nil {
			return nil, err
		}
		timers[i].Steps = t.Mode == Stepped
	}
	if err := p.leadIn(t); err != nil {
		return nil, err
	}
	defer p.renderer.TimePasses(nil)
	start := time.Now()
	for i, camera := range t.Cameras {
		p.renderer.TimePasses(timers[i])
		frames[i].CPU, err = p.draw(camera)
		if err != nil {
			return nil, err
		}
	}
	if err := p.device.Wait(); err != nil {
		return nil, err
	}
	wall := time.Since(start)
	for i := range frames {
		f := &frames[i]
		f.Wall = wall / time.Duration(len(frames))
		f.Spans, err = timers[i].Read()
		if err != nil {
			return nil, err
		}
		for _, span := range f.Spans {
			f.Time += span.Time
		}
	}
	return frames, nil
}
