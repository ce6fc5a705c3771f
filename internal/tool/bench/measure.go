package bench

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
)

const warmUpTime = 500 * time.Millisecond // for a GPU to raise its clock

// runner measures one workload.
type runner struct {
	*Plan
	workload   Workload
	own        *player.Player
	release    *player.Remote // or nil
	software   bool
	timestamps bool // both builds have them

	script script
	trial  *Trial           // nil for a shaded workload
	setup  player.Setup     // of the variant that is being measured
	films  map[string]*film // the release's, by its settings
}

// run measures Scarp and its variants. On an error, it still returns the results so far.
func (r *runner) run() (results []Result, err error) {
	defer r.own.Release()
	r.setup = player.Setup{Workload: r.workload.Name, Data: r.Data, Width: r.Width, Height: r.Height}
	if _, err := r.own.Load(r.setup); err != nil {
		return nil, err
	}
	flight := r.own.Flight()
	if !r.workload.Shaded {
		flight.Cut = nil
		r.trial, err = NewTrial(flight, r.Options)
		if err != nil {
			return nil, err
		}
	}
	r.script, r.films = newScript(flight, r.Options), map[string]*film{}
	for _, variant := range append([]string{""}, r.Variants...) {
		r.setup.Settings = slices.Concat(r.Sets, strings.Fields(variant))
		result, err := r.measure(variant)
		if err != nil {
			return results, err
		}
		if r.workload.Shaded && len(r.Quality) > 0 {
			err = r.measureQuality(&result)
		}
		results = append(results, result)
		if err != nil {
			return results, err
		}
	}
	return results, nil
}

// take returns the take of some of the script's first cameras.
func (r *runner) take(cameras []scarp.Camera, mode player.Mode) player.Take {
	take := player.Take{LeadIn: r.script.leadIn, Cameras: cameras, Mode: mode}
	if !r.software {
		take.WarmUp = warmUpTime
	}
	if !r.timestamps {
		take.Mode = player.Waited
	}
	return take
}

// flyAlone flies a take in this build. It has a new renderer, which has nothing cached from flying it before.
func (r *runner) flyAlone(take player.Take, settings ...string) ([]player.Frame, error) {
	setup := r.setup
	setup.Settings = slices.Concat(setup.Settings, settings)
	if _, err := r.own.Load(setup); err != nil {
		return nil, err
	}
	return r.own.Fly(take)
}

// measure flies the script beside the release, and then alone for what that way of timing cannot tell.
// A GPU's whole frames are timed by timestamps, and a software adapter's by the CPU's clock.
func (r *runner) measure(variant string) (result Result, err error) {
	builds, mode := []player.Build{r.own}, player.Queued
	if r.release != nil {
		builds = append(builds, r.release)
	}
	if r.software || !r.timestamps {
		mode = player.Waited
	}
	flown, err := r.flyRounds(builds, mode)
	if err != nil {
		return result, err
	}
	steady := r.script.turn
	staged, counted := flown[0], flown[0]
	if mode == player.Queued {
		counted, err = r.flyAlone(player.Take{LeadIn: r.script.leadIn, Cameras: r.script.cameras})
	} else if r.timestamps {
		staged, err = r.flyAlone(r.take(r.script.steady(), player.Queued))
	}
	if err != nil {
		return result, err
	}

	result = r.newResult(variant)
	result.Whole = r.script.frameTimes(flown[0], r.software)
	result.CPU = timingOver(flown[0][:steady], func(f player.Frame) time.Duration { return f.CPU })
	result.Stages, result.Frame = stagesOf(staged, steady), timingOver(staged[:steady], wholeTime)
	result.Scarp.Geometry, result.Scarp.WallMS = geometryTiming(staged[:steady], result.Shaded), result.Whole.Wall
	result.count(counted, steady)
	if r.release != nil {
		result.Release = &Release{Whole: r.script.frameTimes(flown[1], r.software)}
		if mode == player.Queued {
			result.Release.Stages = stagesOf(flown[1], steady)
		}
		result.Release.Settings, err = r.release.Load(r.setup)
		if err != nil {
			return result, err
		}
	}
	if r.Steps {
		stepped, err := r.flyAlone(r.take(r.script.cameras, player.Stepped))
		if err != nil {
			return result, err
		}
		result.Steps = stepsOf(stepped, steady)
	}
	if result.Shaded {
		return result, nil
	}
	err = r.measureError(&result.Scarp)
	if err == nil && r.Curves && r.workload.Compared && variant == "" {
		err = r.measureCurve(&result.Scarp)
	}
	return result, err
}

// newResult describes the scene that is loaded.
func (r *runner) newResult(variant string) Result {
	w, scene := r.workload, r.own.Scene()
	return Result{
		Name: w.Name, Variant: variant, Terrain: scene.Terrain != nil, Shaded: w.Shaded, TenfoldOf: w.TenfoldOf, StreamOf: w.StreamOf, MemoryMB: w.MemoryMB,
		GeometryMS: w.GeometryMS, FrameMS: w.FrameMS,
		Bare:    scene.Terrain != nil && r.trial != nil && r.trial.Relief.Side == 0,
		Forward: scene.Render.Path == scarp.Forward,
		Plain:   scene.Render.Rasteriser == scarp.HardwareRasteriser && !scene.Culling.Occlusion,
		Scarp:   Entry{Contestant: Scarp, Frames: r.Frames, Setting: Setting{Size: scene.Tessellation.Pixels(), Unit: "px " + string(scene.Tessellation.Mode)}},
	}
}

// count records the triangles of the frames nearest the sampled cameras, the steady phase's allocations,
// and the largest error bound and GPU memory of all frames.
func (r *Result) count(frames []player.Frame, steady int) {
	sampled := min(sampledFrames, steady)
	for i := range sampled {
		stats := frames[(2*i+1)*steady/(2*sampled)].Stats
		r.Emitted, r.Scarp.Triangles = r.Emitted+stats.TrianglesEmitted, r.Scarp.Triangles+stats.TrianglesDrawn
	}
	r.Emitted, r.Scarp.Triangles = r.Emitted/sampled, r.Scarp.Triangles/sampled
	var allocations []float64
	for _, frame := range frames {
		allocations = append(allocations, float64(frame.Allocations))
		r.BoundPx, r.Scarp.GPUBytes = max(r.BoundPx, frame.Stats.ErrorPxAchieved), max(r.Scarp.GPUBytes, frame.Stats.GPUBytes)
	}
	r.Allocations = int(percentile(allocations[:steady], 0.5))
}

// measureError compares the positions drawn at the trial's sampled pixels with the true surface.
func (r *runner) measureError(e *Entry) error {
	var samples []Sample
	t := r.trial
	for i, camera := range t.SampledCameras {
		picture, err := r.own.Positions(camera)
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
func (r *runner) measureCurve(e *Entry) error {
	own := r.own.Scene().Tessellation
	e.Curve = []Point{{e.ErrorPx, e.Geometry.Median}}
	for _, times := range []float64{0.5, 2, 4} {
		// The clamps are the settings' valid ranges.
		frames, err := r.flyAlone(r.take(r.script.steady(), player.Queued),
			fmt.Sprint("tessellation.error_px=", min(max(own.ErrorPx*times, 0.01), 256)),
			fmt.Sprint("tessellation.edge_px=", min(max(own.EdgePx*times, 0.25), 4096)))
		if err != nil {
			return err
		}
		var measured Entry
		if err := r.measureError(&measured); err != nil {
			return err
		}
		e.Curve = append(e.Curve, Point{measured.ErrorPx, geometryTiming(frames, false).Median})
	}
	return nil
}
