package bench

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/material"
)

// isGeometry reports whether a timer span tessellates, culls or draws, which is the work that the baselines do.
// Every span counts unless it is known to be shading.
func (p *runner) isGeometry(span string) bool {
	shading := []string{"shade", "display"}
	if p.view == scarp.Shaded {
		shading = append(shading, "shadows", "occlusion", "blend")
	}
	return !slices.Contains(shading, span)
}

const (
	warmUpFrames = 10
	warmUpTime   = 500 * time.Millisecond // for a GPU to raise its clock
	curveFrames  = 60                     // the most frames timed for each extra point of a curve
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// stageTimes accumulates GPU times by span name and by frame.
type stageTimes struct {
	frames int
	names  []string    // in order of first appearance
	times  [][]float64 // milliseconds, by name and then by frame
}

func (t *stageTimes) add(name string, frame int, d time.Duration) {
	if !slices.Contains(t.names, name) {
		t.names, t.times = append(t.names, name), append(t.times, make([]float64, t.frames))
	}
	t.times[slices.Index(t.names, name)][frame] += milliseconds(d)
}

func (t *stageTimes) timings() (stages []Stage) {
	for i, name := range t.names {
		stages = append(stages, Stage{name, TimingOf(t.times[i])})
	}
	return stages
}

// runner measures Scarp on one workload, with a renderer of its own.
type runner struct {
	Flight
	device   *gpu.Device
	renderer *scarp.Renderer
	target   *gpu.Texture
	timers   []*gpu.Timer // one for each frame, or none
	view     scarp.View
}

// warmUp draws the start of the path, and returns the allocations of a frame.
func (p *runner) warmUp(frames int) (allocations int, err error) {
	count := min(warmUpFrames, frames/4+1)
	var start time.Time
	for round := 0; round == 0 || (!p.device.Info().Software && time.Since(start) < warmUpTime); round++ {
		var before, after runtime.MemStats
		for i := range count {
			p.Scene.Camera = p.Camera(float64(i-warmUpFrames) / 1000)
			if i == count-1 {
				runtime.ReadMemStats(&before)
			}
			if err := p.renderer.Draw(p.target, p.Scene, p.view); err != nil {
				return 0, err
			}
		}
		runtime.ReadMemStats(&after)
		allocations, err = int(after.Mallocs-before.Mallocs), p.device.Wait()
		if err != nil {
			return 0, err
		}
		if round == 0 { // the first round compiles the shaders, so it does not count
			start = time.Now()
		}
	}
	return allocations, nil
}

// timeFlight times the whole path in some frames. They are queued back to back, since an idle GPU lowers its clock.
func (p *runner) timeFlight(frames int, r *Result) (err error) {
	r.Allocations, err = p.warmUp(frames)
	if err != nil {
		return err
	}
	defer p.renderer.TimePasses(nil)
	series := func() []float64 { return make([]float64, frames) }
	whole, geometry, cpus := series(), series(), series()
	cameras, started := p.Cameras(frames), time.Now()
	for i, camera := range cameras {
		p.Scene.Camera = camera
		if p.timers != nil {
			p.renderer.TimePasses(p.timers[i])
		}
		start := time.Now()
		if err := p.renderer.Draw(p.target, p.Scene, p.view); err != nil {
			return err
		}
		cpus[i] = milliseconds(time.Since(start))
	}
	if err := p.device.Wait(); err != nil {
		return err
	}
	wall := time.Since(started) / time.Duration(frames)
	stages, steps := stageTimes{frames: frames}, stageTimes{frames: frames}
	for i := range frames {
		spans := []gpu.Span{{Name: "frame", Time: wall}}
		if p.timers != nil {
			spans, err = p.timers[i].Read()
			if err != nil {
				return err
			}
		}
		for _, span := range spans {
			seen := map[string]int{}
			for _, step := range span.Steps {
				seen[step.Name]++
				steps.add(fmt.Sprintf("%s/%s %d", span.Name, step.Name, seen[step.Name]), i, step.Time)
			}
			stages.add(span.Name, i, span.Time)
			ms := milliseconds(span.Time)
			whole[i] += ms
			if p.isGeometry(span.Name) {
				geometry[i] += ms
			}
		}
	}
	r.Stages, r.Steps = stages.timings(), steps.timings()
	r.Scarp.WallMS = milliseconds(wall)
	r.Frame, r.Scarp.Geometry, r.CPU = TimingOf(whole), TimingOf(geometry), TimingOf(cpus)
	return nil
}

// timeSteps times each dispatch and pass. It repeats the flight, since so many timestamps slow the frames.
func (p *runner) timeSteps(frames int) ([]Stage, error) {
	takeSteps := func(on bool) {
		for _, timer := range p.timers {
			timer.Steps = on
		}
	}
	takeSteps(true)
	defer takeSteps(false)
	var r Result
	err := p.timeFlight(frames, &r)
	return r.Steps, err
}

// countTriangles records the mean triangle counts, and the maximum error bound and GPU memory, over some cameras.
func (p *runner) countTriangles(cameras []scarp.Camera, frames int, r *Result) error {
	for i, camera := range cameras {
		// Draw the previous frame of the path first, since occlusion culling reuses its result.
		before := p.Camera((float64(i)+0.5)/float64(len(cameras)) - 1/float64(frames))
		for _, p.Scene.Camera = range []scarp.Camera{before, camera} {
			if err := p.renderer.Draw(p.target, p.Scene, p.view); err != nil {
				return err
			}
		}
		stats, err := p.renderer.Stats()
		if err != nil {
			return err
		}
		r.Emitted, r.Scarp.Triangles = r.Emitted+stats.TrianglesEmitted, r.Scarp.Triangles+stats.TrianglesDrawn
		r.BoundPx, r.Scarp.GPUBytes = max(r.BoundPx, stats.ErrorPxAchieved), max(r.Scarp.GPUBytes, stats.GPUBytes)
	}
	r.Emitted, r.Scarp.Triangles = r.Emitted/len(cameras), r.Scarp.Triangles/len(cameras)
	return nil
}

// measureError compares the positions drawn at the trial's sampled pixels with the true surface.
func (p *runner) measureError(t *Trial, e *Entry) error {
	var samples []Sample
	for i, camera := range t.SampledCameras {
		p.Scene.Camera = camera
		picture, err := p.renderer.Floats(p.Scene, scarp.PositionRelative, t.Width, t.Height)
		if err != nil {
			return err
		}
		for _, pixel := range t.Pixels[i] {
			if point := Widen(picture.At(pixel.X, pixel.Y)); !math.IsNaN(point.X) {
				samples = append(samples, t.Sample(camera, point))
			}
		}
	}
	e.ErrorPx, e.Covered = t.Error(samples), t.Covered(samples)
	return nil
}

// measureCurve records time against error at half, twice and four times the scene's error bound.
func (p *runner) measureCurve(t *Trial, e *Entry) error {
	own := p.Scene.Tessellation
	defer func() { p.Scene.Tessellation = own }()
	e.Curve = []Point{{e.ErrorPx, e.Geometry.Median}}
	for _, times := range []float64{0.5, 2, 4} {
		// The clamps are the settings' valid ranges.
		p.Scene.Tessellation.ErrorPx = min(max(own.ErrorPx*times, 0.01), 256)
		p.Scene.Tessellation.EdgePx = min(max(own.EdgePx*times, 0.25), 4096)
		var r Result
		if err := p.timeFlight(min(t.Frames, curveFrames), &r); err != nil {
			return err
		}
		if err := p.measureError(t, &r.Scarp); err != nil {
			return err
		}
		e.Curve = append(e.Curve, Point{r.Scarp.ErrorPx, r.Scarp.Geometry.Median})
	}
	return nil
}

func disableParallax(scene *scarp.Scene) {
	if scene.Terrain != nil {
		scene.Terrain.Layers[0].Material.Parallax.Mode = material.ParallaxOff
	}
	for _, object := range scene.Objects {
		object.Materials[0].Parallax.Mode = material.ParallaxOff
	}
}

func (p *runner) measure(w Workload, t *Trial, o Options, r *Result) (err error) {
	r.Scarp = Entry{Contestant: Scarp, Frames: o.Frames, Setting: Setting{Size: p.Scene.Tessellation.Pixels(), Unit: "px " + string(p.Scene.Tessellation.Mode)}}
	runtime.GC() // so that garbage from loading is not collected during the timing
	if err := p.timeFlight(o.Frames, r); err != nil {
		return err
	}
	if o.Steps {
		r.Steps, err = p.timeSteps(o.Frames)
		if err != nil {
			return err
		}
	}
	if err := p.countTriangles(p.Cameras(min(sampledFrames, o.Frames)), o.Frames, r); err != nil || w.Shaded {
		return err
	}
	if err := p.measureError(t, &r.Scarp); err != nil || !o.Curves || !w.Compared || r.Variant != "" {
		return err
	}
	return p.measureCurve(t, &r.Scarp)
}

// runWorkload measures Scarp and its variants on a workload. The trial is nil for a shaded one.
// On an error, it still returns the results so far.
func runWorkload(device *gpu.Device, w Workload, f Flight, o Options) (results []Result, t *Trial, err error) {
	scope := device.NewScope()
	defer scope.Release()
	p := &runner{Flight: f, device: device, view: scarp.Shaded}
	p.target = scope.Texture(gpu.TextureSpec{Label: "the picture", Width: o.Width, Height: o.Height, Format: gpu.RGBA8, Usage: gpu.Attachment})
	for i := 0; i < o.Frames && device.HasTimers(); i++ {
		p.timers = append(p.timers, scope.Timer())
	}
	err = scope.Err()
	if err != nil {
		return nil, nil, err
	}
	p.renderer, err = scarp.NewRenderer(device)
	if err != nil {
		return nil, nil, err
	}
	defer p.renderer.Release()
	if !w.Shaded {
		p.view = scarp.PositionRelative // its geometry pass is that of any view, and it has no shadow passes
		disableParallax(f.Scene)
		t, err = NewTrial(f, o)
		if err != nil {
			return nil, nil, err
		}
	}
	for _, variant := range append([]string{""}, o.Variants...) {
		scene := *f.Scene
		p.Scene = &scene
		r := Result{Name: w.Name, Variant: variant, Terrain: scene.Terrain != nil, Shaded: w.Shaded, TenfoldOf: w.TenfoldOf}
		err = applySettings(&scene, slices.Concat(o.Sets, strings.Fields(variant)))
		if err == nil {
			err = p.measure(w, t, o, &r)
		}
		if err != nil {
			break
		}
		results = append(results, r)
	}
	return results, t, err
}
