package bench

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/scarp3d/scarp"
	"github.com/scarp3d/scarp/gpu"
	"github.com/scarp3d/scarp/internal/tool/bench/player"
	"github.com/scarp3d/scarp/internal/tool/cli"
)

// Baselines tunes a baseline until it matches the error in goal, and times it on the same hardware as the adapter.
// It also returns the name of the OpenGL renderer.
type Baselines func(contestant string, t *Trial, adapter gpu.Info, goal Entry) (entry Entry, renderer string, err error)

// Plan is what to run.
type Plan struct {
	Options
	Workloads []Workload
	Start     bool   // time the first picture
	Data      string // a folder, or empty
	Release   string // the file of a player that is built from another commit, or empty
	Baselines Baselines
	Against   []string // the contestants that Baselines is asked for
	Earlier   *Report  // or nil. Its results for the baselines, and for the release's quality, are reused
	Progress  io.Writer
	Save      func(*Report) error // or nil. It is called after every step, in case a driver crashes in the next
	// SavePictures, unless nil, is given the pictures by which a workload's quality was measured, by file name.
	SavePictures func(map[string]image.Image) error
}

// applySettings changes a scene's settings. The surface and the camera belong to the workload.
func applySettings(scene *scarp.Scene, sets []string) error {
	for _, set := range sets {
		key, _, _ := strings.Cut(set, "=")
		if group, _, _ := strings.Cut(key, "."); key == "tessellation.smoothing" || group == "camera" || group == "terrain" || group == "material" {
			return cli.Usagef("%s: the workloads fix the surface and the camera", key)
		}
		if err := player.Apply(scene, set); err != nil {
			return cli.Usagef("%w", err)
		}
	}
	return nil
}

func firstPicture(device *gpu.Device, o Options) error {
	renderer, err := scarp.NewRenderer(device)
	if err != nil {
		return err
	}
	defer renderer.Release()
	scene := scarp.Landscape()
	if err := applySettings(scene, o.Sets); err != nil {
		return err
	}
	_, err = renderer.Image(scene, scarp.Shaded, o.Width, o.Height)
	return err
}

// missing returns a workload's files that are not in the data folder.
func (p *Plan) missing(w Workload) (files []string) {
	for _, file := range w.Files {
		if _, err := os.Stat(filepath.Join(p.Data, file)); p.Data == "" || err != nil {
			files = append(files, file)
		}
	}
	return files
}

// applyDefaults fills in the options that were left at 0, with smaller values on a software adapter.
func (p *Plan) applyDefaults(adapter gpu.Info) error {
	usual := Options{Width: 1920, Height: 1080, Frames: pathFrames, LeadIn: 16}
	if adapter.Software {
		usual.Width, usual.Height, usual.Frames = 480, 270, 6
	}
	if len(p.Quality) > 0 {
		p.Samples = cmp.Or(p.Samples, defaultSamples)
	} else if adapter.Software { // times settle sooner than a temporal filter's picture does
		usual.LeadIn = 4
	}
	p.Width, p.Height = cmp.Or(p.Width, usual.Width), cmp.Or(p.Height, usual.Height)
	p.Frames, p.LeadIn = cmp.Or(p.Frames, usual.Frames), cmp.Or(p.LeadIn, usual.LeadIn)
	if e := p.Earlier; e != nil && (e.Width != p.Width || e.Height != p.Height) {
		return cli.Usagef("--reuse: that run was at %dx%d, and this one is at %dx%d", e.Width, e.Height, p.Width, p.Height)
	}
	return nil
}

// recoverPanic turns a panic into an error.
func recoverPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return work()
}

// Run runs the plan on the default adapter. A step that fails does not stop the others:
// Run then returns both the report and the first error.
func (p *Plan) Run() (report *Report, failure error) {
	if err := applySettings(new(scarp.Scene), slices.Concat(p.Sets, strings.Fields(strings.Join(p.Variants, " ")))); err != nil {
		return nil, err
	}
	start := time.Now()
	device, err := gpu.Open()
	if err != nil {
		return nil, err
	}
	defer device.Close()
	if err := p.applyDefaults(device.Info()); err != nil {
		return nil, err
	}
	report = &Report{Adapter: device.Info().Name, Options: p.Options, Software: device.Info().Software, Timestamps: device.HasTimers()}
	step := func(name string, work func() error) {
		if err := recoverPanic(work); err != nil {
			report.notef("%s failed: %v", name, err)
			failure = cmp.Or(failure, fmt.Errorf("%s: %w", name, err))
		}
		_, _ = fmt.Fprintf(p.Progress, "%5.1f s  %s\n", time.Since(start).Seconds(), name)
		report.Targets = report.targets()
		if p.Save != nil {
			failure = cmp.Or(failure, p.Save(report))
		}
	}
	if p.Start { // first, while nothing has been generated or compiled
		step(startName, func() (err error) {
			err = firstPicture(device, p.Options)
			if err == nil {
				report.StartMS = milliseconds(time.Since(start))
			}
			return err
		})
	}
	var release *player.Remote
	if p.Release != "" {
		step("release", func() (err error) {
			release, err = startRelease(p.Release, device.Info())
			return err
		})
	}
	if release != nil {
		defer release.Close()
		report.Release = release.Commit
	}
	trials := map[string]*Trial{}
	for _, w := range p.Workloads {
		if files := p.missing(w); files != nil {
			report.notef("%s was left out: it needs --data with %s", w.Name, strings.Join(files, " and "))
			continue
		}
		step(w.Name, func() error {
			r := runner{Plan: p, workload: w, own: player.New(device, p.Workloads), software: report.Software, timestamps: report.Timestamps}
			if release != nil && !release.Ended() && !w.Unreleased {
				r.release, r.timestamps = release, r.timestamps && release.Timestamps
			}
			results, err := r.run()
			for _, result := range results {
				report.add(result)
			}
			if results != nil && w.Compared {
				trials[w.Name] = r.trial
			}
			return err
		})
	}
	for _, contestant := range p.Against {
		for _, w := range p.Workloads {
			if trial := trials[w.Name]; trial != nil {
				step(w.Name+", "+contestant, func() error { return p.compare(contestant, trial, device.Info(), report.result(w.Name, ""), report) })
			}
		}
	}
	return report, failure
}

// startRelease starts a player, and checks that it has this build's adapter. The release cannot be told which to take.
func startRelease(file string, adapter gpu.Info) (*player.Remote, error) {
	release, err := player.Start(file)
	if err != nil {
		return nil, err
	}
	if other := release.Adapter; other.Name != adapter.Name || other.Backend != adapter.Backend {
		release.Close()
		return nil, fmt.Errorf("it took %s on %s, and this build %s on %s; hide one from both, as VK_ICD_FILENAMES does for Vulkan",
			other.Name, other.Backend, adapter.Name, adapter.Backend)
	}
	return release, nil
}

// add appends a result, and notes the settings that the release ran without.
func (r *Report) add(result Result) {
	r.Results = append(r.Results, result)
	for _, set := range slices.Concat(r.Sets, strings.Fields(result.Variant)) {
		if result.Release != nil && !slices.Contains(result.Release.Settings, set) {
			r.notef("the release lacks %s, and ran without it", set)
		}
	}
}

// earlier returns a baseline's result in the earlier report, if there is one.
func (p *Plan) earlier(workload, contestant string) (Entry, bool) {
	if p.Earlier != nil && p.Earlier.result(workload, "") != nil {
		for _, e := range p.Earlier.result(workload, "").Baselines {
			if e.Contestant == contestant {
				return e, true
			}
		}
	}
	return Entry{}, false
}

// compare adds a baseline's entry to a result, from the earlier report or by running it.
func (p *Plan) compare(contestant string, trial *Trial, adapter gpu.Info, result *Result, report *Report) (err error) {
	entry, reused := p.earlier(result.Name, contestant)
	if reused {
		report.OpenGL = p.Earlier.OpenGL
		report.notef("%s, %s: from an earlier run on %s, matched to %.3f px", result.Name, contestant, p.Earlier.Adapter, entry.GoalPx)
	} else {
		entry, report.OpenGL, err = p.Baselines(contestant, trial, adapter, result.Scarp)
		if err != nil {
			return err
		}
	}
	if !entry.Reached {
		report.notef("%s, %s: cannot reach %.3f px, so it ran at its finest and is outside the means", result.Name, contestant, entry.GoalPx)
	}
	result.Baselines = append(result.Baselines, entry)
	return nil
}
